// The panel that says all that is known of an entry, and why it is on the calendar.

import { h } from "preact";
import { answerFor, hasNews } from "./answers.js";
import { entryPath, request } from "./api.js";
import { describeChange } from "./changes.js";
import { Corrections } from "./correct.js";
import { briefDay, clockTime, longRange, timestamp } from "./days.js";
import { Dialog, section } from "./dialog.js";
import { count, number, percent, statusBadge, tint, titleOf, typeChip } from "./labels.js";
import { closeEntry } from "./navigation.js";
import { linkToEntry, linkToView } from "./place.js";
import { Posts } from "./posts.js";
import { CERTAIN, allDays, entriesFor, eventTypes, firstDay, lastDay, listable } from "./queries.js";
import { server } from "./server.js";
import { showNews } from "./toast.js";
import { isWatched, unwatch, watch } from "./watched.js";

/** @param {string} id @returns {import("./answers.js").Answer<Detail>} */
export const entryFor = (id) => answerFor(["entry", id], () => request(entryPath(id)));

/** @param {string} id */
export function entryPanel(id) {
  const answer = entryFor(id);
  const { shown: entry, error } = answer;
  const gone = error?.status === 404 && "This entry is no longer on the calendar.";
  const title = entry ? h("bdi", { lang: entry.lang }, titleOf(entry)) : error ? "No entry to show" : "Loading…";
  return h(Dialog, { id: "entry", kind: "drawer", title, onClose: closeEntry },
    entry ? details(entry) : h("p", null, gone || (error && `${error.message} Trying again…`)),
    entry && h("div", { class: "floating", role: "status" },
      (gone || server.error) && h("p", { class: "toast" }, gone || server.error?.message),
      !gone && hasNews(answer) && h("p", { class: "toast" }, "This entry has changed.", h("button", { onClick: showNews }, "Show"))));
}

/** @param {Detail} entry */
function details(entry) {
  const { lang, entity } = entry;
  const watched = isWatched(entity);
  return h("article", { key: entry.id, class: "tinted", style: tint(entry.type) },
    h("div", { class: "summary" },
      statusBadge(entry),
      h("p", { class: "when" }, [longRange(firstDay(entry), lastDay(entry)), clockTime(entry)].filter(Boolean).join(", ")),
      entry.place && h("p", null, h("bdi", { lang }, entry.place)),
      h("p", { class: "quiet" }, typeChip(entry.type),
        entry.type_probability > 0 && ` ${percent(entry.type_probability)} sure of this type`, entry.edited && " · Corrected by an editor")),
    h(Corrections, { entry, types: eventTypes().shown ?? [], canEdit: Boolean(server.status?.can_edit) },
      h("button", { class: "button", onClick: () => (watched ? unwatch : watch)([entity]) }, watched ? `★ Watching ${entity}` : `☆ Watch ${entity}`)),
    h("section", null, figures(entry), h("p", { class: "quiet" }, `Its score is ${entry.score.toFixed(1)}. The higher the score, the more significant the event.`)),
    reasons(entry),
    h(Posts, { entry }),
    otherDates(entry),
    entry.mentions.length > 0 && section("Posts by date", h("p", { class: "quiet" }, `How many posts name ${entity} with each nearby date.`), chart(entry)),
    entry.phrases.length > 0 && section("What people say",
      h("p", { class: "quiet" }, "How many posts use each phrase, added up over all of the event's days and main names. So a phrase can have more uses than the entry has posts."),
      h("ul", { class: "words" }, entry.phrases.map(({ phrase, posts }) =>
        h("li", null, h("bdi", { lang }, phrase), " ", h("small", null, count(posts, "use")))))),
    entry.related.length > 0 && section("Related names", h("ul", { class: "words", lang },
      entry.related.map((name) => h("li", null, h("a", { href: linkToView("", { q: listable(name), type: "" }) }, name))))),
    historyOf(entry));
}

/** @param {Detail} entry */
function figures({ confidence, posts, authors, unknown_authors: unknown = 0 }) {
  const known = authors - unknown;
  const ofAuthors = known <= 0 ? "the posts name no author" : `wrote them${unknown ? `, besides ${count(unknown, "post")} with no author` : ""}`;
  return h("dl", { class: "figures" }, [
    ["Confidence", percent(confidence), "that the name and the date are right"],
    ["Posts", number(posts), "name it with this date"],
    ["Authors", known > 0 ? number(known) : "Unknown", ofAuthors],
  ].map(([name, value, meaning]) => h("div", null, h("dt", null, name), h("dd", null, h("b", null, value), " ", meaning))));
}

/** @param {Detail} entry */
const reasons = ({ reasons: all = [], confidence }) => all.length > 0 &&
  section(confidence < CERTAIN ? "Why it is less certain" : "Why it is believed", h("ul", { class: "reasons" }, all.map(({ text, weight }) =>
    h("li", null, h("b", { class: weight < 0 ? "against" : "for" }, weight < 0 ? "− Against" : "+ For"), " ", h("span", null, text)))));

/** @param {Detail} entry */
function chart(entry) {
  const most = Math.max(...entry.mentions.map(({ posts }) => posts));
  return h("table", { class: "chart" }, h("tbody", null, entry.mentions.map(({ date, posts }) =>
    h("tr", { class: firstDay(entry) <= date && date <= lastDay(entry) ? "own" : "" },
      h("th", { scope: "row" }, briefDay(date).replace(/ \d+$/, "")),
      h("td", null, h("span", { class: "bar", style: { "--share": posts / most } }), number(posts))))));
}

/** @param {Detail} entry */
function otherDates(entry) {
  const { from, to } = allDays();
  // The ends are rounded to whole years, so that a calendar that grows does not ask again.
  const query = { from: `${from.slice(0, 4)}-01-01`, to: `${to.slice(0, 4)}-12-31`, entity: listable(entry.entity), min_confidence: 0, best: 100 };
  const { shown, error } = entriesFor(query, { once: true });
  const others = shown?.entries.filter(({ id }) => id !== entry.id);
  return section(`Other dates of ${entry.entity}`, others?.length
    ? h("ul", { class: "dated others" }, others.map((other) => h("li", { key: other.id },
      h("span", null, briefDay(other.date)),
      h("span", null, h("a", { href: linkToEntry(other.id), lang: other.lang }, titleOf(other)), " ", statusBadge(other),
        other.confidence < CERTAIN && h("span", { class: "doubt" }, " Less certain")))))
    : h("p", { class: "quiet" }, others ? "It is on no other date." : error?.message ?? "Looking…"));
}

/** @param {Detail} entry */
function historyOf({ id, revision }) {
  /** @type {Change[] | undefined} */
  const changes = revision ? answerFor(["history", id, revision], async () => (await request(`${entryPath(id)}/history`)).changes, { once: true }).shown : undefined;
  return changes && changes.length > 0 && section("History", h("ol", { class: "dated history" }, changes.toReversed().map((change) =>
    h("li", null, h("span", null, timestamp(change.at)), h("span", null, describeChange(change))))));
}
