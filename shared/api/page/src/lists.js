// The views that list entries as rows: the best of 30 days, a search or a type, and the watch list.

import { h } from "preact";
import { card, rowGroup } from "./card.js";
import { addDays, daysBetween, longRange } from "./days.js";
import { count, typeName } from "./labels.js";
import { linkButton, nothingFound, notice, showUnsure, whenLoaded, widen } from "./notices.js";
import { linkToView } from "./place.js";
import { allDays, entriesFor, filtersOf, lastDay } from "./queries.js";
import { server } from "./server.js";
import { announce } from "./toast.js";
import { isWatched, unwatch, watch, watchedNames } from "./watched.js";

const BEST_DAYS = 30;
const BEST_ENTRIES = 30;
const LISTED_A_YEAR = 300;

/** @param {Place} place @returns {View} */
export function bestView(place) {
  const { date } = place;
  const query = { from: date, to: addDays(date, BEST_DAYS - 1), best: BEST_ENTRIES, ...filtersOf(place) };
  const body = whenLoaded(entriesFor(query), ({ entries, heldBack }) => (entries.length === 0 ? nothingFound(place, query, heldBack) : [
    h("p", { class: "lede" }, `${longRange(query.from, query.to)}, the most significant first.`),
    h("ol", { class: "rows ranked" }, entries.toSorted((a, b) => b.score - a.score).map((entry) => card(entry))),
  ]));
  const heading = date === server.present ? `Best of the next ${BEST_DAYS} days` : `Best of ${BEST_DAYS} days`;
  return { heading, body, query, filtered: true, steps: [addDays(date, -BEST_DAYS), addDays(date, BEST_DAYS)] };
}

/** The year around the date, or every date. What is coming stands first. @param {Place} place @param {Params} params */
function datedList(place, params) {
  const whole = place.range === "all";
  const range = whole ? allDays() : { from: addDays(place.date, -182), to: addDays(place.date, 183) };
  const query = { ...range, best: LISTED_A_YEAR, ...filtersOf(place), ...params };
  const body = whenLoaded(entriesFor(query), ({ entries, heldBack }) => {
    if (entries.length === 0) return nothingFound(place, query, heldBack);
    const coming = entries.filter((entry) => lastDay(entry) >= server.present);
    const past = entries.filter((entry) => lastDay(entry) < server.present).sort((a, b) => daysBetween(a.date, b.date));
    return [
      h("p", { class: "lede" }, `${count(entries.length, "entry", "entries")}, ${longRange(range.from, range.to)}.`,
        entries.length >= LISTED_A_YEAR && ` At most the best ${LISTED_A_YEAR} of a year are listed.`),
      rowGroup("Coming", coming.map((entry) => card(entry))),
      rowGroup("Past", past.map((entry) => card(entry)), "past"),
      h("p", { class: "group after" }, showUnsure(heldBack), widen(query, place.view)),
    ];
  });
  /** @type {View["steps"]} */
  const steps = whole ? undefined : [addDays(place.date, -366), addDays(place.date, 366)];
  return { body, query, steps, filtered: true };
}

/** @param {Place} place @returns {View} */
export function listView(place) {
  const list = datedList(place, {});
  if (!place.q) return { ...list, heading: place.type ? `${typeName(place.type)} events` : "All events" };
  const names = place.q.split(",").filter((name) => name.trim());
  const actions = h("p", { class: "group before" },
    names.every(isWatched)
      ? linkButton(linkToView("watch"), "★ On your watch list")
      : h("button", { class: "button", onClick: () => watch(names) }, names.length > 1 ? "☆ Watch these names" : "☆ Watch this name"),
    linkButton(linkToView(""), "Clear the search"));
  return { ...list, heading: `Results for “${place.q}”`, body: list.body && [actions, list.body] };
}

/** @param {Place} place @returns {View} */
export function watchView(place) {
  const names = watchedNames();
  const list = names.length > 0 ? datedList(place, { entity: names.join(",") }) : undefined;
  const results = list
    ? list.body ?? h("p", { class: "lede" }, "Loading…")
    : notice("No names yet", h("p", null, "Add the people, teams, companies or titles that you cover. Their events are listed here, and starred in the other views."));
  return { ...list, heading: "Watch list", body: [watchListEditor(names), results] };
}

/** @param {string[]} names */
function watchListEditor(names) {
  /** @param {SubmitEvent} event */
  function add(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    watch(String(new FormData(form).get("names")).split(","));
    form.reset();
  }
  function clear() {
    unwatch(names);
    announce("The watch list is cleared.", () => watch(names));
  }
  return h("div", { id: "watched" },
    h("form", { class: "group", onSubmit: add },
      h("input", { name: "names", "aria-label": "Names to watch, with commas between them", placeholder: "Names, with commas between", required: true, autocomplete: "off" }),
      h("button", { class: "button primary" }, "Watch"),
      names.length > 0 && h("button", { class: "button", type: "button", onClick: clear }, "Clear the list")),
    names.length > 0 && h("ul", { class: "words" }, names.map((name) => h("li", { key: name }, "★ ", h("bdi", null, name),
      h("button", { "aria-label": `Stop watching ${name}`, onClick: () => unwatch([name]) }, "×")))));
}
