// The names that the reader watches. They are kept in this browser.

import { listable } from "./queries.js";
import { redraw } from "./redraw.js";
import { stored } from "./storage.js";

const list = stored("localStorage", "watch list", /** @type {string[]} */ ([]));

/** @param {string} a @param {string} b */
const same = (a, b) => listable(a).toLowerCase() === listable(b).toLowerCase();

export const watchedNames = list.get;

/** @param {string} name */
export const isWatched = (name) => list.get().some((watched) => same(watched, name));

/** @param {string[]} names */
export function watch(names) {
  const all = [...list.get(), ...names.map(listable).filter(Boolean)];
  list.set([...new Map(all.map((name) => [name.toLowerCase(), name])).values()]);
  redraw();
}

/** @param {string[]} names */
export function unwatch(names) {
  list.set(list.get().filter((watched) => !names.some((name) => same(watched, name))));
  redraw();
}
