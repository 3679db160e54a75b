// What this tab shows, and the one way to change it.

/** @import { Game, Menu, Moves, Recorded, Source, Spot, View } from "./types.js" */
/** @import { Tree } from "./tree.js" */
import { showAddress } from "./address.js";
import * as api from "./api.js";
import { Geometry } from "./geometry.js";
import { beginsWith, isSame, lineOf } from "./tree.js";
import { complain, dismiss } from "./trouble.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} Setting
 * @property {"play" | "analyse" | "retry" | "records"} mode
 * @property {string[]} seats For each player, HUMAN or an opponent's name.
 * @property {string[]} names The players' names, in a game from a record.
 * @property {Source | null} source The record that the game came from.
 * @property {number} turns Quarter turns of the board.
 * @property {number} mistake In a retry, how many moves of the main line come before the mistake.
 * @property {{file: string, result: string, page: number}} list Which recorded games are listed.
 */

/** @typedef {Tree & Setting} Place All that an address holds. */

/**
 * @typedef {object} Details
 * @property {View} view
 * @property {Game} here The game as far as the board shows it.
 * @property {number} ply How many moves that is.
 * @property {Moves} line The whole of the line that the board is on.
 * @property {Recorded | null} record What the source says now, if it still holds this game.
 * @property {Geometry} geometry
 * @property {Map<string, Spot>} spots
 */

export const HUMAN = "human";

/** @type {Place & Details} What is on the screen. */
export let scene;

/** @type {Place} What was last asked for, so that quick steps add up. */
export let wanted;

/** @type {Menu} What the server last offered. */
export let menu;

export async function refreshMenu() {
  menu = await api.menu();
}

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Called after each change of scene. */
export function onScene(listener) {
  listeners.push(listener);
}

/** Asked for anew with each scene, since the file may have been replaced. */
async function recordOf(/** @type {Place} */ { source, game, names }) {
  const record = source && (await api.record(source).catch(() => null));
  if (!record || record.game.position !== game.position) return null;
  return isSame(record.game.moves, game.moves) && isSame(record.names, names) ? record : null;
}

/** The mode that a place can be shown in, which an edited or outdated address may not name. */
function modeOf(/** @type {Place} */ { mode, game, path, mistake }) {
  const isAtMistake = mistake in game.moves && path.length <= mistake + 1 && beginsWith(path, game.moves.slice(0, mistake));
  return (mode === "retry" && !isAtMistake) || (mode === "records" && menu.files.length === 0) ? "analyse" : mode;
}

/**
 * Shows another place, or throws the server's reason against it.
 * @param {Partial<Place>} change
 * @param {{remember?: boolean}} options `remember` lets the browser's Back button return.
 */
export async function visit(change, { remember = false } = {}) {
  const place = (wanted = { ...wanted, ...change });
  const answers = Promise.all([api.view({ ...place.game, moves: place.path }), recordOf(place)]);
  const [view, record] = await answers.catch((error) => {
    if (wanted === place) wanted = scene;
    throw error;
  });
  if (wanted !== place) return;
  scene = {
    ...place,
    mode: modeOf(place),
    game: { ...view.game, moves: place.game.moves },
    seats: view.players.map((_, index) => place.seats[index] ?? HUMAN),
    view,
    here: view.game,
    ply: place.path.length,
    line: lineOf(place),
    record,
    geometry: new Geometry(view.game.rules, place.turns),
    spots: new Map(view.spots.map((spot) => [spot.name, spot])),
  };
  wanted = scene;
  dismiss();
  showAddress(scene, remember);
  for (const listener of listeners) listener();
}

/** @type {(...args: Parameters<typeof visit>) => Promise<void>} Like `visit`, but shows the error. */
export const go = (change, options) => visit(change, options).catch(complain);

/** Whether the board shows the last position of the main line. */
export const isAtEnd = () => isSame(scene.path, scene.game.moves);

/** Whether the board shows a game that is being played, as it stands now. */
export const isLive = () => scene.mode === "play" && isAtEnd() && !scene.view.winner && !scene.record;

/** Whether the person at the screen may move now. */
export function mayMove() {
  const { mode, view, seats, ply, mistake } = scene;
  if (mode === "play") return isLive() && seats[view.to_move - 1] === HUMAN;
  return !view.winner && (mode === "analyse" || ply === mistake);
}

/** Who makes the move that comes after `ply` others. */
export const moverAt = (/** @type {number} */ ply) => scene.view.order[ply % scene.view.order.length];

/** What to call an opponent. */
export function titleOf(/** @type {string} */ name) {
  const level = menu.opponents.find((opponent) => opponent.name === name)?.level;
  return level && !level.word ? `Level ${level.number}` : capitalised(name);
}

/** What to call a player. */
export function nameOf(/** @type {number} */ player) {
  const { seats, names } = scene;
  const seat = seats[player - 1];
  if (names[player - 1]) return names[player - 1];
  if (seat !== HUMAN) return titleOf(seat);
  return seats.filter((other) => other === HUMAN).length === 1 ? "You" : `Player ${player}`;
}

/** The square or wall slot with this name. */
export function spotOf(/** @type {string} */ name) {
  const spot = scene.spots.get(name);
  if (!spot) throw new Error(`${name} is not on the board`);
  return spot;
}
