// What the page says in place of a calendar, and about how fresh the calendar is.

import { h } from "preact";
import { address, currentToken } from "./api.js";
import { ago, longRange } from "./days.js";
import { count, number } from "./labels.js";
import { linkTo, linkToView } from "./place.js";
import { allDays } from "./queries.js";
import { server } from "./server.js";

const QUIET_AFTER_MS = 15 * 60_000;
const STALE_AFTER_MS = 10 * 60_000;

/** @param {string} title @param {...Child} children */
export const notice = (title, ...children) => h("div", { class: "notice" }, h("h2", null, title), ...children);

/** @param {string} href @param {string} label */
export const linkButton = (href, label) => h("a", { class: "button", href }, label);

/** @param {Error} error */
export const failure = (error) => notice("This could not be loaded", h("p", null, error.message));

/**
 * Draws an answer, or else its failure, or nothing while it loads.
 * @template T
 * @param {import("./answers.js").Answer<T>} answer @param {(shown: T) => Child} draw
 */
export const whenLoaded = ({ shown, error }, draw) => (shown ? draw(shown) : error && failure(error));

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const EXAMPLE_POST = { text: "Blue Atlas will perform at Larkspur Arena next Friday", user: "ada", created_at: new Date().toISOString() };

/** @param {Status} status */
export function emptyStore(status) {
  const authorization = status.can_add ? currentToken() && shellQuoted(`Authorization: Bearer ${currentToken()}`) : '"Authorization: Bearer $TWICAL_WRITE_TOKEN"';
  /** @param {string} data */
  const curl = (data) => ["curl", authorization && `-H ${authorization}`, "--data-binary", data, shellQuoted(address("v1/posts"))].filter(Boolean).join(" ");
  const post = JSON.stringify(EXAMPLE_POST);
  const ways = status.can_add || status.can_tag
    ? [
      [`Send one post, such as this invented one${status.can_add ? "" : ", from a shell that has the write token"}:`, curl(shellQuoted(post))],
      ["Send a file with one such post on each line:", curl("@posts.jsonl")],
      ["Or look round a calendar of invented posts, on a second server:", "twical serve --sample --addr 127.0.0.1:0"],
    ]
    : [["Save posts in a file, one on each line, like this invented one:", `echo ${shellQuoted(post)} > posts.jsonl`],
      ["Send it to the deployment, with its stream's name in $STREAM:", 'twical ingest --stream "$STREAM" posts.jsonl']];
  return notice("No posts yet",
    h("p", null, "The calendar fills in by itself. An event shows once several people have named the same thing with the same date."),
    ways.map(([way, command]) => [h("p", null, way), h("pre", null, command)]));
}

/** The link that shows what the least confidence kept out. @param {number} heldBack */
export const showUnsure = (heldBack) => heldBack > 0 &&
  linkButton(linkTo({ unsure: "1" }), `Include the ${count(heldBack, "less certain entry", "less certain entries")}`);

/** The link that widens a list to every date, if that is wider. @param {Query} query @param {string} view */
export function widen({ from, to }, view) {
  const all = allDays();
  return (all.from < from || all.to > to) && linkButton(linkTo({ view, range: "all" }), `Look in all dates, ${longRange(all.from, all.to)}`);
}

/** @param {Place} place @param {Query} query @param {number} heldBack */
export function nothingFound(place, query, heldBack) {
  const filtered = Boolean(place.type || place.lang);
  const narrowed = filtered || Boolean(place.q || query.entity);
  const { from: first, to: last } = allDays();
  const nearest = query.to < first ? first : query.from > last && last;
  return notice(narrowed ? "Nothing matches on these days" : "No events on these days",
    h("p", null, `${longRange(query.from, query.to)}. `, !narrowed && "An event shows once several people have named the same thing with the same date."),
    h("p", { class: "group" },
      showUnsure(heldBack),
      narrowed && widen(query, place.view === "watch" ? "watch" : "list"),
      filtered && linkButton(linkTo({ type: "", lang: "" }), "Clear the filters"),
      !narrowed && nearest && linkButton(linkTo({ date: nearest }), "Go to the nearest events"),
      !narrowed && !nearest && linkButton(linkToView("list", { range: "all" }), "List the events of all dates")));
}

/** @returns {[string, string]} */
function freshness() {
  const { status, error } = server;
  if (error) return error.status === 401 ? ["idle", "Locked"] : ["down", "Not connected"];
  if (!status) return ["idle", "Connecting"];
  if (status.sample) return ["idle", "Invented sample"];
  if (!status.newest_post) return ["idle", "Waiting for posts"];
  if (status.backlog > 0 && status.last_fold && Date.now() - Date.parse(status.last_fold) > STALE_AFTER_MS) return ["quiet", "Posts are waiting"];
  return Date.now() - Date.parse(status.newest_post) > QUIET_AFTER_MS ? ["quiet", "Quiet"] : ["live", "Live"];
}

export function freshnessSign() {
  const [state, text] = freshness();
  return h("p", { id: "freshness", "data-state": state }, text);
}

/** @param {Status} status */
export const statusLine = (status) => [
  `${count(status.posts_counted, "post")} with a name and a date`,
  status.posts_skipped > 0 && `${number(status.posts_skipped)} skipped`,
  status.newest_post && `last post ${ago(status.newest_post)}`,
  status.last_fold && `calendar updated ${ago(status.last_fold)}`,
  status.sample && "the sample's posts and events are invented",
].filter(Boolean).join(" · ");
