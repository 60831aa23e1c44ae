// The answers that the page shows. A newer one waits while the reader holds the page, and those of
// earlier views are kept, so that Back shows at once what was there.

import { asApiError } from "./api.js";
import { isHolding } from "./holding.js";
import { redraw } from "./redraw.js";

const ANSWERS_KEPT = 40;
// An answer is not asked for again until this many times as long as it took, so costly ones spare the server.
const REST_FACTOR = 8;

/**
 * @template T
 * @typedef {object} Answer
 * @property {T} [shown]
 * @property {T} [waiting] newer than the one shown
 * @property {import("./api.js").ApiError} [error]
 * @property {number} [edition] the one that it was last asked for in
 * @property {boolean} [loading]
 * @property {number} [restsUntil]
 * @property {boolean} [once] it is loaded once, and dropped when it leaves the screen
 * @property {boolean} [urgent] the next one does not wait
 */

/** By key, the most recently used last. @type {Map<string, Answer<any>>} */
const answers = new Map();
/** @type {Set<Answer<any>>} */
let onScreen = new Set();
/** While the reader's move forward is drawn, the answers that were on screen before it. @type {Set<Answer<any>> | undefined} */
let beforeMove;
let edition = 0;
let onTrouble = () => {};

/** @param {() => void} check is called when a request fails, or is slow */
export function whenInTrouble(check) {
  onTrouble = check;
}

/**
 * Returns the answer for a key as it stands, and loads it if it is missing or out of date.
 * @template T
 * @param {unknown[]} key @param {() => Promise<T>} load
 * @returns {Answer<T>}
 */
export function answerFor(key, load, { once = false } = {}) {
  const name = JSON.stringify(key);
  const kept = answers.get(name);
  const outdated = kept && beforeMove && !beforeMove.has(kept) && !onScreen.has(kept) && (kept.waiting || kept.edition !== edition);
  const answer = kept && !outdated ? kept : { once };
  answers.delete(name);
  answers.set(name, answer);
  onScreen.add(answer);
  const resting = (once && answer.shown) || performance.now() < (answer.restsUntil ?? 0);
  if (!answer.loading && answer.edition !== edition && !resting) void refresh(answer, load);
  return answer;
}

/** @template T @param {Answer<T>} answer @param {() => Promise<T>} load */
async function refresh(answer, load) {
  const { urgent } = answer;
  Object.assign(answer, { loading: true, edition, urgent: false });
  const slow = setTimeout(onTrouble, 2_000);
  const start = performance.now();
  try {
    answer.waiting = await load();
    if (!answer.urgent) answer.restsUntil = start + REST_FACTOR * (performance.now() - start);
    answer.error = undefined;
    if (urgent || !answer.shown || !isHolding()) show(answer);
  } catch (error) {
    const known = answer.error;
    answer.error = asApiError(error);
    if (!known) onTrouble();
  }
  clearTimeout(slow);
  answer.loading = false;
  redraw();
}

/** @param {Answer<unknown>} answer */
function show(answer) {
  answer.shown = answer.waiting ?? answer.shown;
  answer.waiting = undefined;
}

/** Draws the page, and then forgets the answers that are no longer needed. @param {() => void} draw */
export function trackAnswers(draw) {
  onScreen = new Set();
  draw();
  for (const [name, answer] of answers) {
    if (!onScreen.has(answer) && (answer.once || answer.error || answers.size > ANSWERS_KEPT)) answers.delete(name);
  }
}

/** Draws a move forward, which unlike Back brings no outdated answer to the screen. @param {() => void} draw */
export function withFreshAnswers(draw) {
  beforeMove = onScreen;
  draw();
  beforeMove = undefined;
}

/** Has every answer asked for again when it is next drawn. */
export function expireAnswers() {
  edition++;
}

/** After the reader's own change, the new answers show as soon as they come. */
export function reloadAnswers() {
  for (const answer of answers.values()) Object.assign(answer, { urgent: true, waiting: undefined, restsUntil: 0 });
  expireAnswers();
  redraw();
}

export function retryFailedAnswers() {
  for (const answer of onScreen) {
    if (answer.error && (answer.error.status === 0 || answer.error.status === 401 || answer.error.status >= 500)) answer.edition = undefined;
  }
}

export const showWaitingAnswers = () => onScreen.forEach(show);

/** What a reader would call news: which entries there are and what they say, without their counts. @param {unknown} value */
const gist = (value) => JSON.stringify(value, (name, part) => (typeof part === "number" || name === "reasons" ? undefined : part));

/** @param {Answer<unknown>} answer */
export const hasNews = ({ shown, waiting }) => waiting !== undefined && gist(waiting) !== gist(shown);

/** The server's fault, if one keeps an answer on screen from being renewed. */
export const renewalError = () => [...onScreen].find(({ shown, error }) => shown && error && error.status >= 500)?.error;

export const isNewsWaiting = () => [...onScreen].some(hasNews);
