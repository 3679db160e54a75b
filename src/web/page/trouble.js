// Telling the user what went wrong.

import { element, html } from "./dom.js";
import { reason } from "./words.js";

export const isCalledOff = (/** @type {unknown} */ error) => error instanceof DOMException && error.name === "AbortError";

/** Shows an error above the page, unless it only says that a search was called off. */
export function complain(/** @type {unknown} */ error) {
  if (!isCalledOff(error)) Object.assign(element("trouble"), { textContent: reason(error), hidden: false });
}

export function dismiss() {
  element("trouble").hidden = true;
}

/**
 * An error and a button, to stand in the place of what failed.
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  const again = html("button", { class: "link" }, "Try again");
  again.onclick = retry;
  return html("span", { class: "error" }, reason(error), " ", again);
}
