// Keeps the second half of a double-click from landing on whatever the first half put under the pointer.

/** Two taps are not always counted as a double-click, so on the board any two this close are one. */
const CLOSE = { ms: 500, pixels: 20 };

/** The buttons that people press again and again on purpose. */
const REPEATABLE = ".steps button, .pager button, #rotate-wall, #theme";

/** @type {{event: MouseEvent, control: Element | null} | null} */
let last = null;

function screen(/** @type {MouseEvent} */ event) {
  // A click by key has no count.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const [first, control] = [last, event.target.closest("#board, button")];
  last = { event, control };
  if (!first || !control) return;
  const distance = Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY);
  const isClose = event.timeStamp - first.event.timeStamp < CLOSE.ms && distance < CLOSE.pixels;
  const mayRepeat = control === first.control && control.matches(REPEATABLE);
  if ((event.detail > 1 && !mayRepeat) || (isClose && control.matches("#board"))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function setUpDoubleClicks() {
  document.addEventListener("click", screen, { capture: true });
}
