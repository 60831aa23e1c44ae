// Asks the server for its status, to learn whether it is there and whether the calendar has changed.

import { expireAnswers, retryFailedAnswers, showWaitingAnswers, whenInTrouble } from "./answers.js";
import { abandonRequests, asApiError, readToken, request, writeToken } from "./api.js";
import { dayOf, today } from "./days.js";
import { isHolding } from "./holding.js";
import { redraw } from "./redraw.js";

// Together these show a hung server within ten seconds.
const POLL_MS = 3_000;
const HUNG_AFTER_MS = 6_000;
// Another editor's correction does not show in the status, so answers also expire with time.
const EXPIRY_MS = 30_000;

export const server = {
  /** The last that it gave. @type {Status | undefined} */
  status: undefined,
  /** Why it gave none the last time. @type {import("./api.js").ApiError | undefined} */
  error: undefined,
  /** The calendar's present day, on which the page opens. Earlier days are past. */
  present: today(),
};

let timer = 0;
let polling = false;
let edition = "";

/** Today for a live calendar, and for an archive the day of its newest posts. @param {Status} status */
function presentDay({ anchor, newest_post: newest }) {
  const moment = new Date(anchor ?? newest ?? Date.now());
  return Date.now() - +moment < 86_400_000 ? today() : dayOf(moment);
}

/** @param {Status} status */
function accept(status) {
  if (status.can_edit && !writeToken.get() && readToken.get()) { // it was given at the prompt for reading
    writeToken.set(readToken.get());
    readToken.set("");
  }
  const latest = [status.last_fold, status.posts_counted, Math.floor(performance.now() / EXPIRY_MS)].join();
  if (latest !== edition) expireAnswers();
  edition = latest;
  retryFailedAnswers();
  if (!isHolding()) showWaitingAnswers();
  if (!isHolding() || !server.status?.first_day) server.present = presentDay(status);
  Object.assign(server, { status, error: undefined });
}

export async function poll() {
  if (polling) return;
  polling = true;
  clearTimeout(timer);
  try {
    accept(await request("v1/status", {}, { timeout: HUNG_AFTER_MS }));
  } catch (error) {
    server.error = asApiError(error);
    if (server.error.status === 0) abandonRequests();
  }
  polling = false;
  if (server.error?.status !== 401) timer = setTimeout(pollIfVisible, POLL_MS);
  redraw();
}

function pollIfVisible() {
  if (!document.hidden) void poll();
}

export function followServer() {
  whenInTrouble(pollIfVisible);
  document.addEventListener("visibilitychange", pollIfVisible);
  void poll();
}
