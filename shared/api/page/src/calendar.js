// The week, month and day views. In a narrow window, the style sheet turns each into an agenda.

import { h } from "preact";
import { card } from "./card.js";
import { addDays, dayRange, longDay, longRange, monthStart, parts, today, weekdayNumber } from "./days.js";
import { nothingFound, showUnsure, whenLoaded } from "./notices.js";
import { linkTo } from "./place.js";
import { entriesFor, filtersOf, lastDay } from "./queries.js";
import { server } from "./server.js";

/** @param {Place} place @returns {View} */
export function weekView(place) {
  const [from, to] = [place.date, addDays(place.date, 6)];
  return { heading: longRange(from, to), steps: [addDays(from, -7), addDays(from, 7)], ...days("week", { from, to, top: 7 }, place) };
}

/** @param {Place} place @returns {View} */
export function monthView(place) {
  const [from, next] = [monthStart(place.date, 0), monthStart(place.date, 1)];
  const { month, year } = parts(from);
  return { heading: `${month} ${year}`, steps: [monthStart(from, -1), next], ...days("month", { from, to: addDays(next, -1), top: 3 }, place) };
}

/** @param {Place} place @returns {View} */
export function dayView(place) {
  const { date } = place;
  return { heading: longDay(date), steps: [addDays(date, -1), addDays(date, 1)], ...days("single", { from: date, to: date, top: 500 }, place) };
}

/** @param {string} layout @param {{from: string, to: string, top: number}} span @param {Place} place */
function days(layout, span, place) {
  const query = { ...span, ...filtersOf(place) };
  // One entry more than is shown tells whether a day has more.
  const body = whenLoaded(entriesFor({ ...query, top: span.top + 1 }), ({ entries, heldBack }) => {
    if (entries.length === 0) return nothingFound(place, query, heldBack);
    const dates = dayRange(span.from, span.to);
    const listed = dates.map((date) => entries.filter((entry) => entry.date === date));
    const shown = listed.flatMap((ofDay) => ofDay.slice(0, span.top));
    return [
      h("div", { class: `days ${layout}`, style: { "--first-column": weekdayNumber(span.from) } }, dates.map((date, i) => {
        const ofDay = shown.filter((entry) => entry.date <= date && date <= lastDay(entry)).sort((a, b) => b.score - a.score);
        return daySection(date, ofDay, layout !== "single" && listed[i].length > span.top);
      })),
      h("p", { class: "group after" }, showUnsure(heldBack)),
    ];
  });
  return { body, query, filtered: true };
}

/** @param {string} date @param {Entry[]} entries @param {boolean} hasMore */
function daySection(date, entries, hasMore) {
  const { weekday, date: number, month } = parts(date);
  const tense = date < server.present ? "past" : date === server.present ? "present" : "coming";
  const mark = { past: "Past", present: date === today() ? "Today" : "Latest", coming: "" }[tense];
  const href = linkTo({ view: "day", date });
  return h("section", { key: date, class: `day ${tense}${entries.length ? "" : " empty"}`, "data-date": date },
    h("h2", null,
      h("a", { href },
        h("span", { class: "weekday" }, weekday.slice(0, 3)), " ", h("span", { class: "date" }, number), " ",
        h("span", { class: "month-name" }, month.slice(0, 3))),
      mark && h("span", { class: "mark" }, mark)),
    entries.length > 0 ? h("ol", null, entries.map((entry) => card(entry, { day: date }))) : h("p", { class: "quiet none" }, "No events"),
    hasMore && h("a", { class: "more", href, "aria-label": `More on ${longDay(date)}` }, "More…"));
}
