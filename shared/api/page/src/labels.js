// How types, languages and numbers are shown.

import { h } from "preact";
import { shortDay } from "./days.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", hi: "हिन्दी", ta: "தமிழ்", ml: "മലയാളം" };

/** Kindred types share a hue. @type {[number, string][]} */
const FAMILIES = [
  [150, "Sports Racing Wrestling Fitness"],
  [305, "Music Concert AlbumRelease Performance"],
  [350, "TV Movie Film Celebrity Interview"],
  [258, "Politics Meeting Legal"],
  [205, "ProductRelease VideoGameRelease Finance Sale"],
  [70, "Party Celebration Holiday Wedding Food Prize Religion Commemoration"],
  [115, "Books Exhibit Opening Fashion School Graduation Fundraiser"],
  [28, "Conflict Disaster Death Commemoration Medical"],
];

/** The CSS variables that colour an element as its type. @param {string} type */
export function tint(type) {
  const family = FAMILIES.find(([, labels]) => labels.split(" ").includes(type));
  const ownHue = [...type].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
  return { "--hue": family?.[0] ?? ownHue, "--vivid": type === "Other" ? 0 : 1 };
}

/** "AlbumRelease" as "Album release". @param {string} type */
export const typeName = (type) => type.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);

/** @param {string} type */
export const typeChip = (type) => h("span", { class: "chip tinted", style: tint(type) }, typeName(type));

/** @param {number} n */
export const number = (n) => String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 post", "1,200 posts". @param {number} n @param {string} noun */
export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${(share * 100).toFixed(share < 0.1 || (share > 0.99 && share < 1) ? 1 : 0)}%`;

/** A sign and a word for each status but "scheduled", so that none depends on colour. @type {Record<string, string[]>} */
const STATUSES = { cancelled: ["✕", "Cancelled"], postponed: ["‖", "Postponed"], rescheduled: ["→", "Moved"] };

/** @param {Entry} entry */
export function statusBadge({ status, previous_date: left }) {
  if (!STATUSES[status]) return null;
  const [sign, word] = STATUSES[status];
  return h("span", { class: `badge ${status}` }, h("span", { "aria-hidden": true }, `${sign} `), word,
    status === "rescheduled" && left && ` from ${shortDay(left)}`);
}

/** @param {Entry} entry */
export const titleOf = (entry) => entry.title || `${entry.entity} ${entry.phrase}`.trim();
