// Numbers and names as people read them.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The customary sign for each verdict on a move. */
export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const percent = (/** @type {number} */ share) => `${Math.round(share * 100)}%`;
export const roughly = (/** @type {number} */ count) => compact.format(count);
export const capitalised = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A time in microseconds, in the unit that suits it. */
export function duration(/** @type {number} */ micros) {
  const rounded = Number(micros.toPrecision(3));
  if (rounded < 1e3) return `${rounded} µs`;
  return rounded < 1e6 ? `${rounded / 1e3} ms` : `${rounded / 1e6} s`;
}

/** A move's expected score, or its proven result. */
export function score(/** @type {import("./types.js").Line} */ line) {
  if (line.proven && line.value !== 0.5) return line.value > 0.5 ? "Win" : "Loss";
  return percent(line.value);
}

/** What went wrong, from whatever was thrown. */
export const reason = (/** @type {unknown} */ error) =>
  capitalised(error instanceof Error ? error.message : String(error));
