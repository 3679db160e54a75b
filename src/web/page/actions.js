// What a person can do to the game. Nothing here drops a move that the browser's Back button cannot bring back.

/** @import { Game, Moves } from "./types.js" */
/** @import { Place } from "./session.js" */
import * as api from "./api.js";
import { HUMAN, go, isAtEnd, moverAt, scene, visit, wanted } from "./session.js";
import { Offline } from "./transport.js";
import { assembled, beginsWith, branchPoint, explored, lineNumber, lineOf, onward, promoted, pruned, treeOf } from "./tree.js";
import { complain } from "./trouble.js";
import { reason } from "./words.js";

/** Goes to the position after `ply` moves of `line`, or the nearest that there is. */
export const goTo = (/** @type {Moves} */ line, /** @type {number} */ ply) => go({ path: line.slice(0, Math.max(ply, 0)) });

export const stepBack = () => goTo(wanted.path, wanted.path.length - 1);
export const stepForward = () => goTo(onward(wanted), wanted.path.length + 1);
export const goToEnd = () => goTo(lineOf(wanted), Infinity);

/** Changes the view. Play always resumes where the game stands. */
export const switchTo = (/** @type {Place["mode"]} */ mode) => go(mode === "play" ? { mode, path: wanted.game.moves } : { mode });

/**
 * Puts another game in the place of this one, or throws the reason against it.
 * @param {Game} game
 * @param {Partial<Place>} setting
 */
export const begin = (game, setting) => visit({ ...treeOf(game), names: [], source: null, ...setting }, { remember: true });

/**
 * Shows a place from an address, once every line of it is checked and in its standard spelling.
 * A bad variation is left out, since it is no reason to refuse the game.
 * @param {Place} place
 * @param {Parameters<typeof visit>[1]} [options]
 */
export async function restore(place, options) {
  const check = async (/** @type {Moves} */ moves) => (await api.view({ ...place.game, moves })).game.moves;
  /** @type {unknown} */
  let flaw;
  const main = await check(place.game.moves);
  const leaveOut = (/** @type {unknown} */ error) => {
    if (error instanceof Offline) throw error;
    flaw = error;
    return main;
  };
  const lines = [main, ...(await Promise.all(place.variations.map((line) => check(line).catch(leaveOut))))];
  const path = lines[lineNumber(place)].slice(0, place.path.length);
  await visit({ ...place, ...assembled(place.game, lines, path) }, options);
  if (flaw) complain(`a variation is left out. ${reason(flaw)}`);
}

/** Adds a move to the game that is being played, or throws the reason against it. */
export const extend = (/** @type {string} */ move) => visit(promoted(scene, [...scene.path, move]));

/** Plays a move after the first `ply` of those on the board. Outside Play it is only tried, in a variation. */
export function play(/** @type {string} */ move, ply = scene.ply) {
  // A second click must not land in a position that its owner has not seen.
  if (wanted !== scene) return;
  if (scene.mode === "play") return extend(move).catch(complain);
  const tree = explored({ ...scene, path: scene.path.slice(0, ply) }, move);
  return go(tree, { remember: tree.variations.length > scene.variations.length });
}

/** Makes `line` the game, which is then no longer the one of any record. */
export function promote(/** @type {Moves} */ line, path = line) {
  return go({ ...promoted(scene, line, path), names: [], source: null }, { remember: true });
}

export const deleteVariation = () => go(pruned(scene, branchPoint(scene)), { remember: true });

/** The ply that undoing returns to: in play, the last one that was a person's to make. */
export function undoTarget() {
  return scene.path.findLastIndex((_, ply) => scene.mode !== "play" || scene.seats[moverAt(ply) - 1] === HUMAN);
}

/** Takes back the last move of the game being played, or of a variation being tried. Anywhere else it only steps back. */
export function undo() {
  const { mode, game, path, record } = scene;
  const ply = undoTarget();
  if (mode === "play" && isAtEnd() && !record) return promote(path.slice(0, ply));
  const endsVariation = !beginsWith(game.moves, path) && onward(scene).length === path.length;
  return mode === "analyse" && endsVariation ? go(pruned(scene, ply), { remember: true }) : goTo(path, ply);
}
