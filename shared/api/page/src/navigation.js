// Moves between places: one step of history for each move, and Back returns to where the reader was.

import { withFreshAnswers } from "./answers.js";
import { here, linkTo, viewKey } from "./place.js";
import { redraw } from "./redraw.js";
import { stored } from "./storage.js";

const POSITIONS_KEPT = 100;

/** @typedef {{id: number, depth: number}} Step depth counts the entries opened since the view itself */
/** @typedef {{id: number, y: number, link: number}} Position link is the index of the focused link in main, or -1 */

const positions = stored("sessionStorage", "positions", /** @type {Position[]} */ ([]));

let step = stepInHistory();
/** The view that the scroll position belongs to, and whether the reader has moved since it was drawn. */
let drawn = "";
let moved = true;
let closing = false;

/** @returns {Step} */
function stepInHistory() {
  if (!history.state?.id) history.replaceState({ id: Math.random(), depth: 0 }, "");
  return history.state;
}

const links = () => [...document.querySelectorAll("main a")];

function savePosition() {
  if (moved) return; // the screen still shows an earlier step
  const position = { id: step.id, y: scrollY, link: links().findIndex((link) => link === document.activeElement) };
  positions.set([...positions.get().filter(({ id }) => id !== step.id), position].slice(-POSITIONS_KEPT));
}

function arrive() {
  step = stepInHistory();
  moved = true;
  closing = false;
  redraw();
}

/** @param {string} link */
export function go(link, { replace = false } = {}) {
  if (link === (location.hash || "#")) return;
  savePosition();
  const opensEntry = new URLSearchParams(link.slice(1)).has("entry");
  if (replace) history.replaceState({ id: Math.random(), depth: opensEntry ? step.depth : 0 }, "", link);
  else history.pushState({ id: Math.random(), depth: opensEntry && (step.depth > 0 || !here().entry) ? step.depth + 1 : 0 }, "", link);
  withFreshAnswers(arrive);
}

/** Closing goes back over the steps that opened entries, so that Back does not open them again. */
export function closeEntry() {
  if (closing || !here().entry) return;
  if (step.depth === 0) return go(linkTo({}), { replace: true });
  closing = true;
  history.go(-step.depth);
}

/** Once a view is drawn, goes to its top, or to where the reader left it. */
export function restorePosition() {
  if (moved && drawn !== viewKey()) {
    const position = positions.get().find(({ id }) => id === step.id);
    const link = links()[position?.link ?? -1];
    if (link instanceof HTMLElement) link.focus({ preventScroll: true });
    else if (drawn && document.activeElement === document.body) document.querySelector("main")?.focus({ preventScroll: true });
    scrollTo(0, position?.y ?? 0);
  }
  drawn = viewKey();
  moved = false;
}

export function followLinks() {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", savePosition);
  addEventListener("popstate", () => {
    savePosition();
    arrive();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link);
  });
}
