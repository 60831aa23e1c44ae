// The event types, as in Figures 2 and 3 of the TwiCal paper.

import { h } from "preact";
import { percent, tint, typeName } from "./labels.js";
import { whenLoaded } from "./notices.js";
import { linkToView } from "./place.js";
import { eventTypes } from "./queries.js";

const WORDS_SHOWN = 6;

/** @returns {View} */
export function typesView() {
  const body = whenLoaded(eventTypes(), (types) => [
    h("p", { class: "lede" }, "Choose a type to list its events. The shares and examples come from the posts that the type model was fitted on: public collections of real posts, until it is fitted on yours."),
    h("ul", { class: "types" }, types.toSorted((a, b) => Number(a.label === "Other") - Number(b.label === "Other") || b.share - a.share).map((type) =>
      h("li", { key: type.label, class: "tinted", style: tint(type.label) },
        h("h2", null, h("a", { href: linkToView("list", { type: type.label, range: "all" }) }, typeName(type.label)), h("small", null, `${percent(type.share)} of those posts`)),
        h("dl", null, words("Phrases", type.phrases), words("Names", type.entities))))),
  ]);
  return { heading: "Event types", body };
}

/** @param {string} title @param {string[]} list */
const words = (title, list) => list.length > 0 && [h("dt", null, title), h("dd", null, list.slice(0, WORDS_SHOWN).join(", "))];
