// Draws the place that the address names.

import { Fragment, h, render } from "preact";
import { trackAnswers } from "./answers.js";
import { dayView, monthView, weekView } from "./calendar.js";
import { changesView, recordVisit } from "./changes.js";
import { masthead, shortcut, toolbar } from "./controls.js";
import { entryFor, entryPanel } from "./entry.js";
import { feedsDialog } from "./feeds.js";
import { bestView, listView, watchView } from "./lists.js";
import { followLinks, go, restorePosition } from "./navigation.js";
import { emptyStore, failure, statusLine } from "./notices.js";
import { here, linkTo, shownDate, viewKey } from "./place.js";
import { drawWith, redraw } from "./redraw.js";
import { followServer, server } from "./server.js";
import { tagView } from "./tag.js";
import { toasts } from "./toast.js";
import { lockedNotice } from "./token.js";
import { typesView } from "./types.js";

const VIEWS = new Map([["month", monthView], ["best", bestView], ["list", listView]]);

/** The last view that had loaded. It stays on screen until the next has. @type {Child} */
let body;
let feedsOpen = false;

/** @param {boolean} open */
function showFeeds(open) {
  feedsOpen = open;
  redraw();
}

/** @param {Place} place @returns {View} */
function viewOf(place) {
  const { status, error } = server;
  if (error?.status === 401) return { heading: "Calendar", body: lockedNotice() };
  if (!status) return { heading: "Calendar", body: error && failure(error) };
  if (place.view === "tag" && status.can_tag) return tagView();
  if (place.view === "types") return typesView();
  if (place.view === "watch") return watchView(place);
  if (!status.newest_post && !status.first_day) return { heading: "Calendar", body: emptyStore(status) };
  if (place.view === "changes") return changesView(place);
  if (place.view === "day") return dayView(place);
  return (place.q ? listView : VIEWS.get(place.view) ?? weekView)(place);
}

function draw() {
  const usable = Boolean(server.status) && server.error?.status !== 401;
  const { entry, date } = here();
  const undated = usable && entry && !date ? entryFor(entry) : undefined;
  if (undated?.shown) return go(linkTo({ date: undated.shown.date, entry }), { replace: true }); // an entry alone opens over its own week

  const place = { ...here(), date: shownDate() };
  const view = undated && !undated.error ? { heading: "Calendar", body: undefined } : viewOf(place);
  if (view.body) body = h("div", { key: usable ? viewKey() : "" }, view.body);
  document.title = `${view.heading} · twical`;
  render(h(Fragment, null,
    h("button", { id: "skip", onClick: () => document.querySelector("main")?.focus() }, "Skip to the calendar"),
    masthead(place, usable),
    toolbar(place, view, () => showFeeds(true)),
    h("main", { tabIndex: -1, "aria-busy": !view.body }, body),
    h("footer", null, usable && server.status && view.body ? statusLine(server.status) : null),
    usable && entry ? entryPanel(entry) : null,
    feedsOpen && view.query ? feedsDialog(view.query, () => showFeeds(false)) : null,
    toasts(),
  ), /** @type {HTMLElement} */ (document.getElementById("app")));
  if (view.body && usable) restorePosition();
  recordVisit();
}

drawWith(() => trackAnswers(draw));
addEventListener("keydown", shortcut);
followLinks();
followServer();
redraw();
