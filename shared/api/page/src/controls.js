// The tabs, search box, arrows and filters. They only change the address.

import { h } from "preact";
import { hasUnreadChanges } from "./changes.js";
import { isDay, today } from "./days.js";
import { LANGUAGES, typeName } from "./labels.js";
import { go } from "./navigation.js";
import { freshnessSign } from "./notices.js";
import { here, linkTo, linkToView } from "./place.js";
import { eventTypes } from "./queries.js";
import { server } from "./server.js";
import { watchedNames } from "./watched.js";

const TYPING_PAUSE_MS = 200;

/** What is in the search box, until the address has it. @type {string | undefined} */
let typedSearch;
let typing = 0;
/** Whether keys are filling the date box, and whether they have already made a step of history. */
const typedDate = { keyed: false, stepped: false };

/** @param {Event} event */
const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** One search is one step of history, however many letters it took. @param {Event} event */
function onSearch(event) {
  const text = typedSearch = valueOf(event);
  clearTimeout(typing);
  typing = setTimeout(() => {
    typedSearch = undefined;
    go(linkToView("", { q: text.trim() }), { replace: here().q !== "" });
  }, TYPING_PAUSE_MS);
}

/** The box reports a date after each key, and each takes the place of the one before. @param {Event} event */
function onDate(event) {
  if (!isDay(valueOf(event))) return;
  const replace = typedDate.keyed && typedDate.stepped;
  typedDate.stepped = typedDate.keyed;
  go(linkTo({ date: valueOf(event) }), { replace });
}

/**
 * A ref that gives a box the address's value, but never writes over what is being typed.
 * @param {string} value @param {(box: HTMLInputElement) => boolean} isTyping
 */
const showing = (value, isTyping) => (/** @type {HTMLInputElement | null} */ box) => {
  if (box && box.value.trim() !== value && !isTyping(box)) box.value = value;
};

/** @param {KeyboardEvent} event */
export function shortcut(event) {
  const busy = document.querySelector("dialog[open], :is(input, select, textarea):focus");
  if (busy || event.altKey || event.ctrlKey || event.metaKey || (event.shiftKey && event.key !== "/")) return;
  if (event.key === "/") {
    event.preventDefault();
    document.getElementById("search")?.focus();
  }
  if (event.key === "ArrowLeft") document.getElementById("earlier")?.click();
  if (event.key === "ArrowRight") document.getElementById("later")?.click();
}

/** @param {Place} place @param {boolean} usable false until the server has let the reader in */
export function masthead(place, usable) {
  const watched = watchedNames().length;
  /** @param {string} view @param {string} label @param {Child} [badge] */
  const tab = (view, label, badge) => h("a", {
    href: linkToView(view, place.view === "list" ? { type: "" } : {}), "aria-current": view === place.view && !place.q ? "page" : undefined,
  }, label, badge);
  return h("header", { class: "masthead" },
    h("a", { class: "brand", href: "#" }, h("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "", alt: "", width: 26, height: 26 }), "twical"),
    usable && h("nav", { id: "tabs", "aria-label": "Views" },
      tab("", "Week"), tab("month", "Month"), tab("best", "Next 30 days"),
      tab("changes", "Changes", hasUnreadChanges() ? h("span", { class: "unread", role: "img", "aria-label": "unread" }) : null),
      tab("watch", "Watch list", watched > 0 && h("small", null, watched)),
      tab("types", "Types"), server.status?.can_tag && tab("tag", "Tag a post")),
    usable && h("input", {
      id: "search", type: "search", placeholder: "Search names and titles", "aria-label": "Search names and titles", maxLength: 200, autocomplete: "off",
      onInput: onSearch, ref: showing(place.q, () => typedSearch !== undefined),
    }),
    freshnessSign());
}

/** @param {Place} place @param {[string, string]} steps */
function paging(place, [earlier, later]) {
  const endTyping = () => Object.assign(typedDate, { keyed: false, stepped: false });
  return h("div", { id: "paging", class: "group" },
    h("a", { id: "earlier", class: "button arrow", href: linkTo({ date: earlier }), "aria-label": "Earlier" }, "‹"),
    h("a", { id: "latest", class: "button", href: linkTo({ date: "" }) }, server.present === today() ? "Today" : "Latest"),
    h("a", { id: "later", class: "button arrow", href: linkTo({ date: later }), "aria-label": "Later" }, "›"),
    h("input", {
      id: "date", type: "date", "aria-label": "Go to a date", min: "1000-01-01", max: "9998-12-31",
      onKeyDown: () => (typedDate.keyed = true), onBlur: endTyping, onPointerDown: endTyping, onChange: onDate,
      ref: showing(place.date, () => typedDate.keyed),
    }));
}

/** @param {"type" | "lang"} part @param {string} label @param {string} chosen @param {Record<string, string>} choices */
const filter = (part, label, chosen, choices) =>
  h("select", { id: part, "aria-label": label, value: chosen, onChange: (event) => go(linkTo({ [part]: valueOf(event) })) },
    Object.entries({ ...choices, [chosen]: choices[chosen] ?? chosen }).map(([value, name]) => h("option", { key: value, value }, name)));

/** @param {Place} place @param {View} view @param {() => void} openFeeds */
export function toolbar(place, view, openFeeds) {
  const labels = view.filtered ? (eventTypes().shown ?? []).map(({ label }) => label).sort() : [];
  return h("section", { class: "toolbar", "aria-label": "Dates and filters" },
    h("h1", null, view.heading),
    view.steps && paging(place, view.steps),
    view.filtered && h("div", { id: "filters", class: "group" },
      filter("type", "Type", place.type, { "": "All types", ...Object.fromEntries(labels.map((label) => [label, typeName(label)])) }),
      filter("lang", "Language", place.lang, { "": "All languages", ...LANGUAGES }),
      h("label", { class: "switch" },
        h("input", { id: "unsure", type: "checkbox", role: "switch", checked: Boolean(place.unsure), onChange: () => go(linkTo({ unsure: place.unsure ? "" : "1" })) }),
        "Less certain"),
      view.query && h("button", { id: "subscribe", class: "button", onClick: openFeeds }, "Subscribe")));
}
