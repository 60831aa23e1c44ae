// Asks for entries, over ranges of any length.

import { answerFor } from "./answers.js";
import { request } from "./api.js";
import { addDays } from "./days.js";
import { server } from "./server.js";

const LONGEST_RANGE_DAYS = 366;

/** The API's own least confidence, below which an entry is called less certain. */
export const CERTAIN = 0.5;

/** The reader's search and filters, as parameters. @param {Place} place */
export const filtersOf = ({ type, lang, q, unsure }) => ({ type, lang, q, min_confidence: unsure ? 0 : "" });

/** The range of all the days that have entries. */
export const allDays = () => ({ from: server.status?.first_day ?? server.present, to: server.status?.last_day ?? server.present });

/** Cuts a query into ranges that the API takes. No entry is in two of them. @param {Query} query */
export function splitByYear(query) {
  const parts = [];
  for (let from = query.from; ; from = addDays(from, LONGEST_RANGE_DAYS)) {
    const last = addDays(from, LONGEST_RANGE_DAYS - 1);
    parts.push({ ...query, from, to: last < query.to ? last : query.to, starting: from > query.from || "" });
    if (last >= query.to || last.startsWith("+")) return parts;
  }
}

/** @typedef {{entries: Entry[], heldBack: number}} Found */

/** Requests go one at a time, since a deployment may run few at once. @param {Query} query @returns {Promise<Found>} */
async function load(query) {
  const found = { entries: /** @type {Entry[]} */ ([]), heldBack: 0 };
  for (const part of splitByYear(query)) {
    /** @type {{days: {date: string, entries: Entry[]}[], held_back?: number}} */
    const page = await request("v1/events", { ...part, evidence: 0 });
    found.entries.push(...page.days.flatMap(({ date, entries }) => entries.map((entry) => ({ ...entry, date }))));
    found.heldBack += page.held_back ?? 0;
  }
  return found;
}

/** @param {Query} query @param {{once?: boolean}} [options] */
export const entriesFor = (query, options) => answerFor(["entries", query], () => load(query), options);

/** @returns {import("./answers.js").Answer<EventType[]>} */
export const eventTypes = () => answerFor(["types"], async () => (await request("v1/types")).types);

/** @param {Entry} entry */
export const firstDay = (entry) => entry.starts ?? entry.date;

/** @param {Entry} entry */
export const lastDay = (entry) => entry.until ?? entry.date;

/** A name as one item of a list with commas. Matching ignores signs, so nothing is lost. @param {string} name */
export const listable = (name) => name.replace(/[,\s]+/g, " ").trim();
