// The dialog that downloads what is on screen, and gives the addresses to subscribe to.

import { h } from "preact";
import { useState } from "preact/hooks";
import { address, asApiError, readToken, requestText, writeToken } from "./api.js";
import { addDays, dayOf, longRange } from "./days.js";
import { Dialog, section } from "./dialog.js";
import { count } from "./labels.js";
import { entriesFor, splitByYear } from "./queries.js";
import { server } from "./server.js";

/** How to make one file of the files of several years. @type {Record<string, (first: string, next: string) => string>} */
const APPEND = {
  csv: (first, next) => first + next.slice(next.indexOf("\n") + 1),
  ics: (first, next) => (next.includes("\nBEGIN:VEVENT") ? first.replace(/END:VCALENDAR\s*$/, "") + next.slice(next.indexOf("\nBEGIN:VEVENT") + 1) : first),
};

/** @param {Query} query @param {string} format */
async function download(query, format) {
  const files = [];
  for (const part of splitByYear(query)) files.push(await requestText(`v1/events.${format}`, part));
  const mark = format === "csv" ? "\uFEFF" : ""; // without it, Excel misreads what is not ASCII
  const href = URL.createObjectURL(new Blob([mark, files.reduce(APPEND[format])], { type: format === "csv" ? "text/csv" : "text/calendar" }));
  Object.assign(document.createElement("a"), { href, download: `twical-${query.from}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{query: Query}} props */
function Downloads({ query }) {
  const [problem, setProblem] = useState("");
  /** @param {string} format @param {string} label */
  const button = (format, label) => h("button", {
    class: "button", onClick: () => download(query, format).then(() => setProblem(""), (error) => setProblem(asApiError(error).message)),
  }, label);
  return [h("p", { class: "group" }, button("ics", "Download iCalendar"), button("csv", "Download CSV")), h("p", { class: "problem", role: "alert" }, problem)];
}

/** The query that a feed with these filters answers now. It follows the defaults in feeds.go. @param {Params} filters */
function feedQuery(filters) {
  const day = dayOf(new Date(server.status?.anchor ?? server.status?.newest_post ?? Date.now()));
  const named = Boolean(filters.q || filters.entity);
  return { ...filters, from: addDays(day, -7), to: addDays(day, named ? 366 : 60), top: named ? 0 : 5 };
}

/** @param {Query} query */
function extent(query) {
  const { shown } = entriesFor(query, { once: true });
  return `${shown ? count(shown.entries.length, "entry", "entries") : "the entries"}, ${longRange(query.from, query.to)}`;
}

/** @param {Query} query the one for the entries on screen @param {() => void} onClose */
export function feedsDialog(query, onClose) {
  const { type, lang, q, entity = "", min_confidence } = query;
  const filters = { type, lang, q, entity, min_confidence };
  const feed = feedQuery(filters);
  const feeds = [["iCalendar, for calendar programs", "v1/events.ics"], ["Atom, for feed readers", "v1/events.atom"], ["Changes only, as Atom", "v1/changes.atom"]];
  return h(Dialog, { id: "feeds", kind: "sheet", title: "Download or subscribe", onClose },
    section("Download what is shown", h("p", { class: "shown" }, `The file has ${extent(query)}.`), h(Downloads, { query })),
    section("Subscribe",
      h("p", { class: "feed" }, `The feed now has ${extent(feed)}${feed.top ? `: the top ${feed.top} of each day` : ""}. It keeps your search and filters, and rolls on with the newest post.`),
      feeds.map(([title, path]) => h("label", null, title, h("input", {
        readOnly: true, value: address(path, { ...filters, token: readToken.get() }),
        onFocus: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select(),
      }))),
      readToken.get()
        ? h("p", { class: "quiet" }, "These addresses hold the access token. Whoever has one can read the whole calendar.")
        : writeToken.get() && h("p", { class: "quiet" }, "The write token never goes into an address. If the calendar is private, add its access token as the parameter “token”.")));
}
