// The page's address holds everything that reloading or sharing must keep.

/** @import { Place } from "./session.js" */

const RETRY_MS = 1000;

let retry = 0;

/**
 * @param {Place} place
 * @param {boolean} remember Whether the browser's Back button returns to the address before it.
 */
export function showAddress(place, remember) {
  clearTimeout(retry);
  try {
    history[remember ? "pushState" : "replaceState"](null, "", toAddress(place));
  } catch {
    // Some browsers refuse changes that come as fast as a held key repeats.
    retry = window.setTimeout(() => showAddress(place, remember), RETRY_MS);
  }
}

/** @param {Place} place */
function toAddress({ mode, game, ply, seats, names, record, turns }) {
  const { width, height, players, walls } = game.rules;
  const fields = new URLSearchParams({ view: mode, board: `${width}x${height}`, walls: String(walls) });
  if (players !== 2) fields.set("players", String(players));
  for (const seat of seats) fields.append("seat", seat);
  for (const name of names) fields.append("name", name);
  if (record) fields.set("record", record);
  if (turns) fields.set("turns", String(turns));
  if (game.position) fields.set("position", game.position);
  if (ply < game.moves.length) fields.set("ply", String(ply));
  if (game.moves.length) fields.set("moves", game.moves.join("."));
  return `#${fields}`;
}

/**
 * What an address asks for. Anything may be missing, and the server judges the game.
 * @param {string} hash
 * @returns {Place}
 */
export function fromAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const whole = (/** @type {string} */ key) => (/^\d+$/.test(fields.get(key) ?? "") ? Number(fields.get(key)) : null);
  const [width = 9, height = width] = fields.get("board")?.split("x").map(Number) ?? [];
  const rules = { width, height, players: whole("players") ?? 2, walls: whole("walls") };
  const view = fields.get("view");
  const moves = fields.get("moves")?.split(/[.,\s]+/).filter(Boolean) ?? [];
  return {
    mode: view === "analyse" || view === "records" ? view : "play",
    game: { rules, position: fields.get("position"), moves },
    ply: Math.min(whole("ply") ?? Infinity, moves.length),
    seats: fields.getAll("seat"),
    names: fields.getAll("name"),
    record: fields.get("record"),
    turns: (whole("turns") ?? 0) % 4,
    mainline: null,
  };
}
