// Tells whether the reader holds something on the page, which an update must then not move.

const AFTER_INPUT_MS = 8_000;

let lastInput = -Infinity;
for (const kind of ["pointerdown", "pointermove", "keydown", "wheel"]) {
  addEventListener(kind, () => (lastInput = performance.now()), { passive: true, capture: true });
}

export const isHolding = () =>
  scrollY > 0 ||
  performance.now() - lastInput < AFTER_INPUT_MS ||
  getSelection()?.isCollapsed === false ||
  document.querySelector("dialog[open], main :focus-visible, main a:hover, main :active") !== null;
