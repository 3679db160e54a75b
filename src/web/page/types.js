// The shapes that the engine sends and takes. Only the type checker reads this file.
// Players are numbered from 1; squares and moves go by their names, such as e2 and e3h.

/**
 * @typedef {{width: number, height: number, players: number, walls: number | null}} Rules
 *   Null walls ask for the usual number.
 * @typedef {string[]} Moves
 * @typedef {{rules: Rules, position: string | null, moves: Moves}} Game
 * @typedef {{game: Game} | {problem: string, selection: [number, number] | null}} Reading
 *   A pasted game, or what is wrong with it and where the bad word starts and ends.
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
 * @property {Game} game The game so far, in its standard spelling.
 * @property {number[]} order The players, in the order of their first moves.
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
 * @typedef {{move: string, value: number, visits: number, proven: boolean, pv: string[], chances?: number[]}} Line
 *   With four players, `chances` has each one's chance to win after the move.
 * @typedef {{best: string, value: number | null, sims: number, seconds: number, lines: Line[]}} Analysis
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Verdict
 */

/**
 * @typedef {object} Judgement One move of a reviewed game. Values are the mover's expected score.
 * @property {number} ply Counted from 1.
 * @property {number} player
 * @property {string} move
 * @property {string} best
 * @property {number} before
 * @property {number} after
 * @property {Verdict | null} verdict
 * @property {number | null} seemed What the position seemed worth, where a deeper search has corrected that to `before`.
 * @property {number[]} [chances] Each player's chance to win after the move, in a game of four.
 */

/**
 * @typedef {{number: number, word: string | null, rating: number}} Level
 * @typedef {{name: string, about: string, level: Level | null}} Opponent
 * @typedef {{opponents: Opponent[], usual_opponent: string, analyst: string, notations: string[], files: string[], game: Game}} Menu
 * @typedef {{file: string, number: number}} Source A game of a record file.
 * @typedef {{number: number, names: string[], winner: number | null, ending: string, plies: number, opening: string[]}} Row
 * @typedef {{about: string, games: number, agents: {name: string, wins: number, games: number}[], matching: number, page: number, skipped: number, rows: Row[]}} Listing
 */

/**
 * @typedef {object} Recorded A game of a record file. Each list is empty, or has an entry for each move.
 * @property {Game} game
 * @property {string[]} names
 * @property {number | null} winner
 * @property {string} reason Why it ended.
 * @property {string} ending The result and its reason.
 * @property {{player: number, detail: string} | null} forfeit
 * @property {number} opening How many moves were set.
 * @property {(number | null)[]} values
 * @property {number[]} sims
 * @property {number[]} time_us
 */

export {};
