// A modal dialog, open for as long as it is drawn.

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** @param {{id: string, kind: string, title: Child, onClose: () => void, children?: Child}} props */
export function Dialog({ id, kind, title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedBackdrop = useRef(false); // a selection that is dragged out of the dialog also ends in a click on it
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return h("dialog", {
    id, ref: dialog, class: kind, "aria-labelledby": `${id}-title`,
    onCancel: (event) => (event.preventDefault(), onClose()),
    onPointerDown: (event) => (pressedBackdrop.current = event.target === dialog.current),
    onClick: (event) => pressedBackdrop.current && event.target === dialog.current && onClose(),
  },
  h("header", null,
    h("h2", { id: `${id}-title` }, title),
    h("button", { class: "button close", "aria-label": "Close", onClick: onClose }, "×")),
  h("div", { class: "content", tabIndex: 0, autofocus: true, role: "group", "aria-labelledby": `${id}-title` }, children));
}

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) => h("section", null, h("h3", null, title), ...children);
