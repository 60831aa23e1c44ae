// Any module may ask for the page to be drawn again. Preact then touches only what differs.

let draw = () => {};

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

export const redraw = () => draw();
