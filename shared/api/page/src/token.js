// The prompts for the token that reads and the token that writes.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { asApiError, currentToken, readToken, request, writeToken } from "./api.js";
import { notice } from "./notices.js";
import { poll } from "./server.js";

const REFUSED = "That token was refused. Enter another.";

/** @param {{writing: boolean}} props */
export function TokenForm({ writing }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [problem, setProblem] = useState(!writing && currentToken() ? REFUSED : "");
  useLayoutEffect(() => input.current?.focus(), []);

  /** A token is kept only once the server has accepted it. @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const token = input.current?.value.trim() ?? "";
    try {
      /** @type {Status} */
      const status = await request("v1/status", {}, { token });
      if (status.can_edit || !writing) {
        writeToken.set(status.can_edit ? token : "");
        if (!writing) readToken.set(status.can_edit ? "" : token);
        return void poll();
      }
      setProblem(REFUSED);
    } catch (error) {
      const { status, message } = asApiError(error);
      setProblem(status === 400 || status === 401 ? REFUSED : message);
    }
    input.current?.focus();
    input.current?.select();
  }

  return h("form", { class: "token", onSubmit: submit },
    h("p", { class: "group" },
      h("input", { ref: input, type: "password", "aria-label": writing ? "Write token" : "Access token", autocomplete: "current-password", required: true }),
      h("button", { class: "button primary" }, writing ? "Unlock" : "Open")),
    h("p", { class: "problem", role: "alert" }, problem));
}

export const lockedNotice = () => notice("This calendar is private", h("p", null, "Enter its access token."), h(TokenForm, { writing: false }));
