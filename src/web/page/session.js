// The one game that this tab shows, and the ways to change it.

/** @import { Game, Spot, View } from "./types.js" */
import { showAddress } from "./address.js";
import * as api from "./api.js";
import { element } from "./dom.js";
import { Geometry } from "./geometry.js";
import { capitalised, reason } from "./words.js";

/**
 * @typedef {object} Place
 * @property {"play" | "analyse" | "records"} mode
 * @property {Game} game
 * @property {number} ply How many of the game's moves are on the board.
 * @property {string[]} seats For each player, HUMAN or an opponent's name.
 * @property {string[]} names The players' names, in a game from a record.
 * @property {string | null} record The numbers of the file and the game that it came from, such as 0.12.
 * @property {number} turns Quarter turns of the board.
 * @property {{game: Game, ply: number} | null} mainline Where a variation left the game.
 */

/** @typedef {Place & {view: View, geometry: Geometry, spots: Map<string, Spot>}} Scene */

export const HUMAN = "human";

/** @type {Scene} What is on the screen. */
export let scene;

/** @type {Place} What was last asked for, so that quick steps add up. */
let wanted;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Called after each change of scene. */
export function onScene(listener) {
  listeners.push(listener);
}

export const isCalledOff = (/** @type {unknown} */ error) => error instanceof DOMException && error.name === "AbortError";

/** Shows an error, unless it only says that a search was called off. */
export function complain(/** @type {unknown} */ error) {
  if (isCalledOff(error)) return;
  Object.assign(element("trouble"), { textContent: reason(error), hidden: false });
}

/**
 * Shows another place, or throws the server's reason against it.
 * @param {Partial<Place>} change
 * @param {{remember?: boolean}} options `remember` lets the browser's Back button return.
 */
export async function visit(change, { remember = false } = {}) {
  const place = (wanted = { ...wanted, ...change });
  let view;
  try {
    view = await api.view(place.game, place.ply);
  } catch (error) {
    if (wanted === place) wanted = scene;
    throw error;
  }
  if (wanted !== place) return;
  scene = {
    ...place,
    view,
    game: view.game,
    seats: view.players.map((_, index) => place.seats[index] ?? HUMAN),
    geometry: new Geometry(view.game.rules, place.turns),
    spots: new Map(view.spots.map((spot) => [spot.name, spot])),
  };
  wanted = scene;
  element("trouble").hidden = true;
  for (const listener of listeners) listener();
  showAddress(scene, remember);
}

/** @type {(...args: Parameters<typeof visit>) => Promise<void>} Like `visit`, but shows the error. */
export const go = (change, options) => visit(change, options).catch(complain);

/** Goes to the position after `ply` moves, or the nearest that there is. */
export function goToPly(/** @type {number} */ ply) {
  return go({ ply: Math.max(0, Math.min(ply, wanted.game.moves.length)) });
}

export const step = (/** @type {number} */ plies) => goToPly(wanted.ply + plies);

/** Plays a move in the position on the screen. */
export function play(/** @type {string} */ move) {
  // A second click must not land in a position that its owner has not seen.
  if (wanted !== scene) return;
  const { game, ply, mode, mainline } = scene;
  const branches = ply < game.moves.length;
  if (mode === "analyse" && game.moves[ply] === move) return step(1);
  const next = { ...game, moves: [...game.moves.slice(0, ply), move] };
  const left = mainline ?? (branches && mode === "analyse" ? { game, ply } : null);
  return go({ game: next, ply: ply + 1, mainline: left }, { remember: branches });
}

/** The ply that undoing returns to: in play, the last one that was a person's to make. */
export function undoTarget() {
  const { view, ply, mode, seats } = scene;
  return view.movers.slice(0, ply).findLastIndex((mover) => mode !== "play" || seats[mover - 1] === HUMAN);
}

export function undo() {
  const { game } = scene;
  const ply = undoTarget();
  return go({ game: { ...game, moves: game.moves.slice(0, ply) }, ply }, { remember: true });
}

/** Whether the person at the screen may move now. */
export function mayMove() {
  return !scene.view.winner && (scene.mode === "analyse" || scene.seats[scene.view.to_move - 1] === HUMAN);
}

/** What to call a player. */
export function nameOf(/** @type {number} */ player) {
  const { seats, names } = scene;
  const seat = seats[player - 1];
  if (names[player - 1]) return names[player - 1];
  if (seat !== HUMAN) return capitalised(seat);
  return seats.filter((other) => other === HUMAN).length === 1 ? "You" : `Player ${player}`;
}

/** The square or wall slot with this name. */
export function spotOf(/** @type {string} */ name) {
  const spot = scene.spots.get(name);
  if (!spot) throw new Error(`${name} is not on the board`);
  return spot;
}
