// A game and its variations. Every line is kept whole, from the first move, and none is ever changed in place.

/** @import { Game, Moves } from "./types.js" */

/**
 * @typedef {object} Tree
 * @property {Game} game The start, and the main line.
 * @property {Moves[]} variations Where lines share moves, the earlier line owns them.
 * @property {Moves} path The moves on the board, with which some line begins.
 */

/** @type {(game: Game, ply?: number) => Tree} A tree with no variations, at its end or after `ply` moves. */
export const treeOf = (game, ply) => ({ game, variations: [], path: game.moves.slice(0, ply) });

/** How many moves two lines share before they part. */
export function shared(/** @type {Moves} */ a, /** @type {Moves} */ b) {
  const parting = a.findIndex((move, ply) => move !== b[ply]);
  return parting < 0 ? a.length : parting;
}

/** @type {(line: Moves, path: Moves) => boolean} */
export const beginsWith = (line, path) => shared(line, path) === path.length;

/** @type {(a: Moves, b: Moves) => boolean} */
export const isSame = (a, b) => a.length === b.length && beginsWith(a, b);

/** The main line, and then the variations. */
export const linesOf = (/** @type {Tree} */ { game, variations }) => [game.moves, ...variations];

/** Which of the lines the board is on: 0 for the main line. */
export const lineNumber = (/** @type {Tree} */ tree) => linesOf(tree).findIndex((line) => beginsWith(line, tree.path));

/** The line that the board is on. */
export const lineOf = (/** @type {Tree} */ tree) => linesOf(tree)[lineNumber(tree)];

/** The first line that goes on from the board, or else the one that ends there. */
export function onward(/** @type {Tree} */ tree) {
  return linesOf(tree).find((line) => line.length > tree.path.length && beginsWith(line, tree.path)) ?? tree.path;
}

/**
 * The lines that leave the first of `lines`, by the ply at which they do, and grouped by their next move.
 * @param {Moves[]} lines
 */
export function branches([trunk, ...others]) {
  /** @type {Map<number, Map<string, Moves[]>>} */
  const found = new Map();
  for (const line of others) {
    const ply = shared(trunk, line);
    const groups = found.get(ply) ?? new Map();
    found.set(ply, groups.set(line[ply], [...(groups.get(line[ply]) ?? []), line]));
  }
  return found;
}

/**
 * A tree of these lines, less the variations that another line holds whole.
 * @param {Game} start
 * @param {Moves[]} lines
 * @param {Moves} path
 * @returns {Tree}
 */
export function assembled(start, lines, path) {
  /** @type {(line: Moves, index: number) => boolean} */
  const isNeeded = (line, index) =>
    index === 0 || !lines.some((other, at) => beginsWith(other, line) && (at < index || other.length > line.length));
  const [moves, ...variations] = lines.filter(isNeeded);
  return { game: { ...start, moves }, variations, path };
}

/** Tries a move on the board. The main line stays as it is, even at its end. */
export function explored(/** @type {Tree} */ tree, /** @type {string} */ move) {
  const path = [...tree.path, move];
  const lines = linesOf(tree).map((line, index) => (index > 0 && isSame(line, tree.path) ? path : line));
  return assembled(tree.game, [...lines, path], path);
}

/** Makes `line` the main line. What it leaves of the old one becomes a variation. */
export function promoted(/** @type {Tree} */ tree, /** @type {Moves} */ line, path = line) {
  return assembled(tree.game, [line, ...linesOf(tree)], path);
}

/** Deletes a variation's moves after the first `ply` of those on the board, and all that follows them. */
export function pruned(/** @type {Tree} */ tree, /** @type {number} */ ply) {
  const [kept, cut] = [tree.path.slice(0, ply), tree.path.slice(0, ply + 1)];
  const variations = tree.variations.map((line) => (beginsWith(line, cut) ? kept : line));
  return assembled(tree.game, [tree.game.moves, ...variations], kept);
}

/** How many moves come before the first that the board's variation owns. */
export function branchPoint(/** @type {Tree} */ tree) {
  return Math.max(...linesOf(tree).slice(0, lineNumber(tree)).map((line) => shared(line, tree.path)));
}
