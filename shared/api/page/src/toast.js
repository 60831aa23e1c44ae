// The strip at the foot of the window. It floats, so that its coming moves nothing.

import { h } from "preact";
import { isNewsWaiting, renewalError, showWaitingAnswers } from "./answers.js";
import { redraw } from "./redraw.js";
import { server } from "./server.js";

/** @type {{text: string, undo?: () => void} | undefined} */
let message;

/** Says what the reader has just done. @param {string} text @param {() => void} [undo] */
export function announce(text, undo) {
  message = { text, undo };
  redraw();
}

function dismiss() {
  message = undefined;
  redraw();
}

export function showNews() {
  showWaitingAnswers();
  redraw();
}

export function toasts() {
  const undo = message?.undo;
  const down = server.status && server.error?.status !== 401 && (server.error ?? renewalError());
  return h("div", { id: "toasts", role: "status" },
    down && h("p", { class: "toast" }, `${down.message} Trying again…`),
    message && h("p", { class: "toast" }, message.text,
      undo && h("button", { onClick: () => (dismiss(), undo()) }, "Undo"),
      h("button", { onClick: dismiss, "aria-label": "Dismiss" }, "×")),
    !down && isNewsWaiting() && h("p", { class: "toast news" }, "The calendar has changed.", h("button", { onClick: showNews }, "Show")));
}
