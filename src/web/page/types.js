// The shapes that the server sends and takes. Only the type checker reads this file.
// Players are numbered from 1; squares and moves go by their names, such as e2 and e3h.

/**
 * @typedef {{width: number, height: number, players: number, walls: number | null}} Rules
 *   Null walls ask for the usual number.
 * @typedef {{rules: Rules, position: string | null, moves: string[]}} Game
 * @typedef {"north" | "east" | "south" | "west"} Side
 * @typedef {"pawn" | "horizontal" | "vertical"} Kind
 */

/**
 * @typedef {object} Spot A square or a wall slot, and what playing there would do.
 * @property {string} name
 * @property {Kind} kind
 * @property {number} file
 * @property {number} rank
 * @property {string} [refusal] Why it is not legal.
 * @property {{player: number, squares: string[]}[]} [stranded] Whom the wall would shut in, and where.
 * @property {string[][]} [paths] Everyone's best path after the wall, if it changes one.
 */

/**
 * @typedef {object} View One position of a game.
 * @property {Game} game The game, in its standard spelling.
 * @property {number[]} movers Who made each move of the whole game.
 * @property {string | null} evaluator What the analyst judges positions by, under these rules.
 * @property {number} to_move
 * @property {number | null} winner
 * @property {boolean} must_pass
 * @property {string | null} left The square that the last move left.
 * @property {{pawn: string, walls_left: number, goal: Side, path: string[]}[]} players
 * @property {{name: string, owner: number | null}[]} walls
 * @property {Spot[]} spots
 */

/**
 * @typedef {{move: string, value: number, visits: number, proven: boolean, pv: string[]}} Line
 * @typedef {{best: string, value: number | null, sims: number, seconds: number, lines: Line[]}} Analysis
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Verdict
 */

/**
 * @typedef {object} Judgement One move of a reviewed game. Values are the mover's expected score.
 * @property {number} player
 * @property {string} move
 * @property {string} best
 * @property {number} before
 * @property {number} after
 * @property {Verdict | null} verdict
 */

/**
 * @typedef {{name: string, about: string, level: boolean}} Opponent
 * @typedef {{opponents: Opponent[], usual_opponent: string, notations: string[], files: string[], game: Game}} Menu
 * @typedef {{number: number, names: string[], winner: number | null, ending: string, plies: number, opening: string[]}} Row
 * @typedef {{about: string, games: number, agents: {name: string, wins: number, games: number}[], matching: number, page: number, rows: Row[]}} Listing
 */

/**
 * @typedef {object} Recorded A game of a record file. Each list is empty, or has an entry for each move.
 * @property {Game} game
 * @property {string} ending
 * @property {{player: number, detail: string} | null} forfeit
 * @property {number} opening How many moves were set.
 * @property {(number | null)[]} values
 * @property {number[]} sims
 * @property {number[]} time_us
 */

export {};
