// Arithmetic and wording for days, which are strings such as "2026-03-13" and have no zone.

const DAY_MS = 86_400_000;

/** @param {string} day */
const midnight = (day) => new Date(`${day}T00:00:00Z`);

/** @param {Date} moment */
export const dayOf = (moment) => moment.toISOString().slice(0, 10);

/** @param {string} text */
export const isDay = (text) => /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !isNaN(+midnight(text)) && dayOf(midnight(text)) === text;

/** The reader's own day. */
export const today = () => dayOf(new Date(Date.now() - new Date().getTimezoneOffset() * 60_000));

/** @param {string} day @param {number} n */
export const addDays = (day, n) => dayOf(new Date(+midnight(day) + n * DAY_MS));

/** @param {string} from @param {string} to */
export const daysBetween = (from, to) => (+midnight(to) - +midnight(from)) / DAY_MS;

/** @param {string} from @param {string} to */
export const dayRange = (from, to) => Array.from({ length: daysBetween(from, to) + 1 }, (_, i) => addDays(from, i));

/** The first day of the month that is n months from the day's. @param {string} day @param {number} n */
export function monthStart(day, n) {
  const date = midnight(day);
  date.setUTCMonth(date.getUTCMonth() + n, 1);
  return dayOf(date);
}

/** 1 for a Monday, 7 for a Sunday. @param {string} day */
export const weekdayNumber = (day) => midnight(day).getUTCDay() || 7;

// The page is in English, so names come from these lists: Intl takes tens of milliseconds to start.
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const MONTHS = "January February March April May June July August September October November December".split(" ");

/** @param {string} day */
export function parts(day) {
  const date = midnight(day);
  return { weekday: WEEKDAYS[date.getUTCDay()], date: date.getUTCDate(), month: MONTHS[date.getUTCMonth()], year: date.getUTCFullYear() };
}

/** "13 Mar" @param {string} day */
export const shortDay = (day) => `${parts(day).date} ${parts(day).month.slice(0, 3)}`;

/** "Friday 13 March 2026" @param {string} day */
export const longDay = (day) => Object.values(parts(day)).join(" ");

/** "10 – 16 March 2026" @param {string} from @param {string} to */
export function longRange(from, to) {
  if (from === to) return longDay(from);
  const [a, b] = [parts(from), parts(to)];
  const shared = a.year !== b.year ? 0 : a.month !== b.month ? 1 : 2;
  return `${[a.date, a.month, a.year].slice(0, 3 - shared).join(" ")} – ${b.date} ${b.month} ${b.year}`;
}

/** "Fri 13 Mar 2026" @param {string} day */
export const briefDay = (day) => `${parts(day).weekday.slice(0, 3)} ${shortDay(day)} ${parts(day).year}`;

/** "13 Mar 2026, 09:30 UTC" @param {string} moment */
export function timestamp(moment) {
  const at = new Date(moment);
  return `${shortDay(dayOf(at))} ${at.getUTCFullYear()}, ${at.toISOString().slice(11, 16)} UTC`;
}

/** "20:00", or with a known zone "20:00 UTC−4". @param {{time?: string, offset?: string}} clock */
export function clockTime({ time = "", offset }) {
  if (!time || !offset) return time;
  return `${time} UTC${offset.replace(/^.00:00$|:00$/, "").replace(/^(.)0/, "$1").replace("-", "−")}`;
}

/** "3 min ago" @param {string} moment */
export function ago(moment) {
  const minutes = Math.floor((Date.now() - Date.parse(moment)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} hours ago`;
  const day = dayOf(new Date(moment));
  return `on ${shortDay(day)} ${parts(day).year}`;
}
