// The box in which a pasted post is tagged, and which says what the calendar would count of it.

import { h } from "preact";
import { answerFor } from "./answers.js";
import { request } from "./api.js";
import { clockTime, longRange } from "./days.js";
import { redraw } from "./redraw.js";

const TYPING_PAUSE_MS = 150;

/** @type {Record<string, string>} */
const STATUSES = { cancelled: "cancelled", postponed: "postponed", rescheduled: "the new date" };

let typed = "Blue Atlas at Harbor Hall is moved from Friday to May 3, 8pm ET";
let pasted = typed;
let typing = 0;
/** It stays on screen until the next has come. @type {Child} */
let result;

/** @param {Event} event */
function onInput(event) {
  typed = /** @type {HTMLTextAreaElement} */ (event.target).value;
  clearTimeout(typing);
  typing = setTimeout(() => {
    pasted = typed;
    redraw();
  }, TYPING_PAUSE_MS);
}

/** @returns {View} */
export function tagView() {
  const text = pasted;
  if (text.trim()) {
    const { shown, error } = answerFor(["tag", text], () => request("v1/tag", {}, { method: "POST", body: { text } }), { once: true });
    result = shown ? describe(shown) : error ? h("p", null, error.message) : result;
  }
  const body = h("div", { class: "tagger" },
    h("p", { class: "lede" }, "Paste a post in English, Hindi, Tamil or Malayalam. Its dates count from today, and nothing is stored."),
    h("textarea", { id: "pasted", rows: 4, maxLength: 10_000, dir: "auto", "aria-label": "The text of a post", value: typed, onInput }),
    h("div", { id: "tagged", "aria-live": "polite" }, text.trim() && result));
  return { heading: "Tag a post", body };
}

/** A range comes as one date for each of its days, all with one span. @param {Span[]} dates */
function describeDates(dates) {
  return dates.filter((date, i) => dates.findIndex(({ start }) => start === date.start) === i).map((date) => {
    const days = dates.filter(({ start }) => start === date.start).map((each) => each.date ?? "").sort();
    const status = STATUSES[date.status ?? ""];
    return `${[longRange(days[0], days[days.length - 1]), clockTime(date)].filter(Boolean).join(", ")}${status ? ` (${status})` : ""}`;
  });
}

/** @param {Tagged} post */
function describe(post) {
  if (post.tokens.length === 0) return h("p", { class: "verdict" }, "The calendar would not count this post. It reads only English, Hindi, Tamil and Malayalam, and this seems to be none of them.");
  const { counted } = post;
  const texts = (/** @type {Span[]} */ spans) => spans.map(({ text }) => text);
  const names = counted?.entities ?? texts(post.entities);
  const dates = describeDates(post.dates.filter(({ date = "" }) => !counted || counted.dates.includes(date)));
  const verdict = counted
    ? `The calendar would count this post for ${names.join(", ")} on ${dates.join("; ")}.`
    : `The calendar would not count this post. It needs a name and a date, and no ${dates.length ? "name" : "date"} was found.`;
  /** @type {[string, string, string[]][]} */
  const rows = [["entities", "Names", names], ["events", "What happens", texts(post.events)], ["dates", "When", dates], ["places", "Where", texts(post.places)]];
  return [
    h("p", { class: "marked", lang: post.lang, dir: "auto" }, highlight(post, names)),
    h("p", { class: "verdict" }, verdict),
    h("dl", null, rows.map(([kind, title, found]) => found.length > 0 && [h("dt", null, h("mark", { class: kind }, title)), h("dd", null, found.join(" · "))])),
  ];
}

/** Where spans overlap, the first keeps the text. @param {Tagged} post @param {string[]} names */
function highlight(post, names) {
  const characters = [...post.text]; // offsets count code points
  const bare = (/** @type {string} */ name) => name.replace(/[#@$_\s]/g, "").toLowerCase();
  const tags = post.tokens.filter(({ text }) => /^[#@$]/.test(text) && names.some((name) => bare(name) === bare(text)));
  const spans = Object.entries({ dates: post.dates, places: post.places, entities: [...post.entities, ...tags], events: post.events })
    .flatMap(([kind, ofKind]) => ofKind.map((span) => ({ ...span, kind }))).sort((a, b) => a.start - b.start);
  const pieces = [];
  let done = 0;
  for (const { start, end, kind } of spans) {
    if (start < done) continue;
    pieces.push(characters.slice(done, start).join(""), h("mark", { class: kind }, characters.slice(start, end).join("")));
    done = end;
  }
  return [...pieces, characters.slice(done).join("")];
}
