// Where squares and walls lie on the screen, whichever way the board is turned.

/** @import { Kind, Rules, Side, Spot } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export const TILE = 80;
export const GROOVE = 20;
export const PITCH = TILE + GROOVE;
export const MARGIN = 58;
/** How much of the board's front edge shows. */
export const THICKNESS = 14;

/** @type {Side[]} Clockwise from the top of a board that is not turned. */
const SIDES = ["north", "east", "south", "west"];

/** The quarter turns that put a side at the top. */
export const turnsToFace = (/** @type {Side} */ side) => (4 - SIDES.indexOf(side)) % 4;

export class Geometry {
  /**
   * @param {Rules} rules
   * @param {number} turns Clockwise quarter turns.
   */
  constructor({ width, height }, turns) {
    this.files = width;
    this.ranks = height;
    this.turns = turns;
    const [columns, rows] = turns % 2 ? [height, width] : [width, height];
    this.width = columns * PITCH - GROOVE + 2 * MARGIN;
    this.height = rows * PITCH - GROOVE + 2 * MARGIN;
  }

  /**
   * The screen point for board coordinates, in which whole numbers are the squares' centres.
   * @param {number} file
   * @param {number} rank
   */
  point(file, rank) {
    let [x, y] = [file - (this.files - 1) / 2, (this.ranks - 1) / 2 - rank];
    for (let turn = 0; turn < this.turns; turn++) [x, y] = [-y, x];
    return { x: this.width / 2 + x * PITCH, y: this.height / 2 + y * PITCH };
  }

  /** The middle of a square or a wall. */
  centre(/** @type {Spot} */ { kind, file, rank }) {
    return kind === "pawn" ? this.point(file, rank) : this.point(file + 0.5, rank + 0.5);
  }

  /** Whether walls of this kind lie from left to right on the screen. */
  liesFlat(/** @type {Kind} */ kind) {
    return (kind === "horizontal") === (this.turns % 2 === 0);
  }

  /**
   * The outline of a square or a wall.
   * @param {Spot} spot
   * @returns {Box}
   */
  box(spot, grow = 0) {
    const [long, thin] = spot.kind === "pawn" ? [TILE, TILE] : [TILE + PITCH, GROOVE];
    const [width, height] = (this.liesFlat(spot.kind) ? [long, thin] : [thin, long]).map((side) => side + 2 * grow);
    const { x, y } = this.centre(spot);
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** Where a side of the board is on the screen: 0 at the top, then clockwise. */
  edge(/** @type {Side} */ side) {
    return (SIDES.indexOf(side) + this.turns) % 4;
  }

  /**
   * The spot whose centre is nearest to a point.
   * @param {Spot[]} spots Not empty.
   * @param {Point} point
   */
  nearest(spots, point) {
    const distance = (/** @type {Spot} */ spot) => {
      const { x, y } = this.centre(spot);
      return Math.hypot(x - point.x, y - point.y);
    };
    return spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
  }
}
