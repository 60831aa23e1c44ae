// The address after "#" says all that is on screen, so that every view has a URL.

import { isDay } from "./days.js";
import { server } from "./server.js";

const PARTS = ["view", "date", "range", "type", "lang", "q", "unsure", "since", "entry"];

export function here() {
  const params = new URLSearchParams(location.hash.slice(1));
  const place = /** @type {Place} */ (/** @type {unknown} */ (Object.fromEntries(PARTS.map((name) => [name, params.get(name) ?? ""]))));
  return { ...place, date: isDay(place.date) ? place.date : "" };
}

/** The link to this place with some parts changed, and no entry open. @param {Partial<Place>} changes */
export function linkTo(changes) {
  const place = { ...here(), entry: "", ...changes };
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}

/** The link to a view, without what belongs only to the present one. @param {string} view @param {Partial<Place>} [changes] */
export const linkToView = (view, changes) => linkTo({ view, q: "", range: "", since: "", ...changes });

export const shownDate = () => here().date || server.present;

/** It names the date, since an entry with none opens over its own week. @param {string} id */
export const linkToEntry = (id) => linkTo({ date: shownDate(), entry: id });

/** The same for all addresses that show one view, whichever entry is open over it. */
export const viewKey = () => linkTo({ date: shownDate() });
