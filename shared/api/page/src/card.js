// An entry as the views list it.

import { h } from "preact";
import { briefDay, clockTime, daysBetween, shortDay } from "./days.js";
import { count, statusBadge, tint, titleOf, typeChip } from "./labels.js";
import { linkToEntry } from "./place.js";
import { CERTAIN, firstDay, lastDay } from "./queries.js";
import { isWatched } from "./watched.js";

/** @param {Entry} entry @param {string} [day] the one that it is shown under */
function duration(entry, day) {
  const [first, last] = [firstDay(entry), lastDay(entry)];
  if (first === last) return "";
  return day ? `Day ${daysBetween(first, day) + 1} of ${daysBetween(first, last) + 1}` : `until ${shortDay(last)}`;
}

/**
 * @param {Entry} entry
 * @param {{day?: string, note?: string}} [context] without a day to stand under, the card gives its own date
 */
export function card(entry, { day, note } = {}) {
  const unsure = entry.confidence < CERTAIN;
  const title = titleOf(entry);
  const details = [entry.place, duration(entry, day)].filter(Boolean).join(" · ");
  const named = title.toLowerCase().includes(entry.entity.toLowerCase());
  return h("li", { key: entry.id },
    h("a", { class: `card tinted ${entry.status}${unsure ? " unsure" : ""}`, href: linkToEntry(entry.id), style: tint(entry.type) },
      !day && h("span", { class: "on" }, briefDay(firstDay(entry))),
      h("span", { class: "what" },
        statusBadge(entry),
        h("bdi", { class: "title", lang: entry.lang }, title),
        (entry.time || details) && h("span", { class: "where" },
          entry.time && h("b", null, clockTime(entry)), entry.time && details && " · ", details),
        !named && h("bdi", { class: "where", lang: entry.lang }, entry.entity),
        note && h("span", { class: "note" }, note)),
      h("span", { class: "facts" },
        typeChip(entry.type),
        (entry.matched || isWatched(entry.entity)) && h("span", { class: "star" }, `★ ${entry.matched?.join(", ") ?? "Watched"}`),
        unsure && h("span", { class: "doubt" }, "Less certain"),
        h("span", { class: "posts" }, count(entry.posts, "post")))));
}

/** Entries as rows, under a heading that counts them. @param {string} title @param {Child[]} rows */
export const rowGroup = (title, rows, kind = "") => rows.length > 0 &&
  h("section", { key: title, class: `group-of-rows ${kind}` },
    h("h2", null, title, " ", h("small", null, rows.length)), h("ol", { class: "rows" }, rows));
