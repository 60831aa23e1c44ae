// What has changed since the reader's last visit, and the corrections in force.

import { h } from "preact";
import { answerFor } from "./answers.js";
import { ApiError, request } from "./api.js";
import { card, rowGroup } from "./card.js";
import { undoCorrections } from "./correct.js";
import { ago, briefDay, clockTime, timestamp } from "./days.js";
import { titleOf } from "./labels.js";
import { notice, whenLoaded } from "./notices.js";
import { linkTo } from "./place.js";
import { filtersOf } from "./queries.js";
import { redraw } from "./redraw.js";
import { server } from "./server.js";
import { stored } from "./storage.js";

const MOST_PAGES = 10;
const MOST_ROWS = 200;

const lastSeen = stored("localStorage", "last seen", "");
/** When the visit before this tab's ended, or "never". A reload is no new visit. */
const lastVisit = stored("sessionStorage", "last visit", "");
if (!lastVisit.get()) lastVisit.set(lastSeen.get() || "never");
/** The cursor after the changes that were marked as read. A time would not do: changes are timed to the second, by the server's clock. */
const readUpTo = stored("sessionStorage", "read up to", "");
const unreadSince = () => readUpTo.get() || lastVisit.get();

export function recordVisit() {
  if (server.status && !server.error && !document.hidden) lastSeen.set(new Date().toISOString());
}

const isFirstVisit = () => lastVisit.get() === "never";

/** @param {Params} params @returns {Promise<{changes: Change[], next: string, more: boolean}>} */
const changePage = (params) => request("v1/changes", params).catch((error) => {
  // The cursor is too old, or is that of a store that has been replaced. So list all that are kept.
  if (error instanceof ApiError && [400, 410].includes(error.status)) return request("v1/changes", { ...params, since: "" });
  throw error;
});

/** @param {Params} params */
async function loadChanges(params) {
  let page = await changePage({ ...params, limit: 1000 });
  const { changes } = page;
  for (let pages = 1; page.more && pages < MOST_PAGES; pages++) {
    page = await changePage({ ...params, limit: 1000, since: page.next });
    changes.push(...page.changes);
  }
  return { changes, next: page.next, cut: page.more };
}

export function hasUnreadChanges() {
  const since = unreadSince();
  return !isFirstVisit() && answerFor(["unread", since], async () => ({ count: (await changePage({ since, limit: 1 })).changes.length })).shown?.count;
}

/** @param {Change} change */
export function describeChange({ kind, entry, before = entry }) {
  if (kind === "rescheduled") return before.date === entry.date ? "Moved" : `Moved from ${briefDay(before.date)} to ${briefDay(entry.date)}`;
  if (kind === "merged") return `Merged with “${titleOf(before)}”`;
  if (kind === "reinstated") return "On again";
  if (kind !== "updated") return kind[0].toUpperCase() + kind.slice(1);
  /** @type {[string, (entry: Entry) => string | undefined][]} */
  const fields = [["Name", (e) => e.entity], ["Title", titleOf], ["Time", clockTime], ["Place", (e) => e.place], ["Last day", (e) => e.until && briefDay(e.until)]];
  const changed = fields.filter(([, of]) => of(before) !== of(entry));
  return changed.map(([name, of]) => `${name}: ${of(before) || "none"} → ${of(entry) || "none"}`).join("; ") || "Updated";
}

/** An entry is listed once, in the first group that one of its changes belongs to. */
const GROUPS = [
  { title: "Cancelled, postponed or moved", kinds: ["cancelled", "postponed", "rescheduled", "reinstated"] },
  { title: "New", kinds: ["added"] },
  { title: "Updated", kinds: ["updated", "merged"] },
];

/** @param {Change[]} changes oldest first */
function changeGroups(changes) {
  const unlisted = new Map(changes.map((change) => [change.entry.id, change]));
  for (const { kind, before } of changes) {
    if (kind === "merged" && before) unlisted.delete(before.id);
  }
  const added = new Set(changes.filter(({ kind }) => kind === "added").map(({ entry }) => entry.id));
  const gone = [...unlisted.values()].filter(({ kind }) => kind === "removed");
  for (const { entry } of gone) unlisted.delete(entry.id);

  const groups = GROUPS.map(({ title, kinds }) => {
    const rows = changes.toReversed().flatMap((change) => {
      const entry = kinds.includes(change.kind) && unlisted.get(change.entry.id)?.entry;
      return entry && unlisted.delete(entry.id) ? [{ entry, note: `${describeChange(change)} · ${ago(change.at)}` }] : [];
    }).sort((a, b) => b.entry.score - a.entry.score);
    return rowGroup(rows.length > MOST_ROWS ? `${title}: the best of ${rows.length}` : title,
      rows.slice(0, MOST_ROWS).map(({ entry, note }) => card(entry, { note })));
  });
  // What came and went since the last visit was never seen.
  const removed = gone.filter(({ entry }) => !added.has(entry.id)).slice(-MOST_ROWS).map(({ entry, at }) =>
    plainRow(entry, `Removed ${ago(at)}`));
  return [...groups, rowGroup("Removed", removed)].filter(Boolean);
}

/** A row for an entry that may no longer be there to open. @param {Entry} entry @param {string} note @param {Child} [action] */
const plainRow = (entry, note, action) => h("li", { key: entry.id }, h("div", { class: "card" },
  h("span", { class: "on" }, briefDay(entry.date)),
  h("span", { class: "what" }, h("bdi", { class: "title" }, titleOf(entry) || "An entry whose name is not kept"), h("span", { class: "note" }, note)),
  h("span", { class: "facts" }, action)));

/** @type {Record<string, string>} */
const ACTIONS = { hide: "hidden", confirm: "confirmed", merge_into: "merged into another" };

function corrections() {
  /** @type {Correction[]} */
  const all = answerFor(["corrections"], async () => (await request("v1/corrections")).corrections).shown ?? [];
  return rowGroup("Corrections in force", all.toReversed().map(({ entry, edit, at }) =>
    plainRow(entry, `Corrected ${ago(at)}: ${Object.keys(edit).map((field) => ACTIONS[field] ?? field).join(", ")}`,
      h("button", { class: "button", onClick: () => undoCorrections(entry) }, "Undo"))), "corrections");
}

/** @param {Place} place @returns {View} */
export function changesView(place) {
  const periods = [...(isFirstVisit() ? [] : [["", "Since your last visit"]]), ["-24h", "Last 24 hours"], ["-168h", "Last 7 days"]];
  const [chosen] = periods.find(([since]) => since === place.since) ?? periods[0];
  const params = { ...filtersOf(place), since: chosen || unreadSince() };
  /** @param {string} cursor */
  function markRead(cursor) {
    readUpTo.set(cursor);
    lastVisit.set(new Date().toISOString());
    redraw();
  }
  const body = whenLoaded(answerFor(["changes", params], () => loadChanges(params)), ({ changes, next, cut }) => {
    const groups = changeGroups(changes);
    return [
      h("p", { class: "group before" },
        periods.map(([since, name]) => h("a", { class: "button", href: linkTo({ since }), "aria-current": since === chosen }, name)),
        !chosen && groups.length > 0 && h("button", { class: "button", onClick: () => markRead(next) }, "Mark as read")),
      h("p", { class: "lede" }, !chosen && `Since ${timestamp(lastVisit.get())}.`,
        cut && " There are too many changes to list, and these are the earliest. Choose a shorter time, or a filter."),
      groups.length > 0 ? groups : notice("Nothing has changed", h("p", null, "New, moved and cancelled events will be listed here.")),
      server.status?.can_edit && corrections(),
    ];
  });
  return { heading: "What changed", body, filtered: true };
}
