// The page's address holds everything that reloading or sharing must keep.

/** @import { Place } from "./session.js" */
import { lineNumber, lineOf, shared } from "./tree.js";

const RETRY_MS = 1000;

/** @type {Place["mode"][]} */
const MODES = ["play", "analyse", "retry", "records"];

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
export function toAddress(place) {
  const { mode, game, variations, path, seats, names, source, turns, mistake, list } = place;
  const { width, height, players, walls } = game.rules;
  const fields = [
    ["view", mode],
    ["board", `${width}x${height}`],
    ["walls", String(walls)],
    ["players", players !== 2 && players],
    ...seats.map((seat) => ["seat", seat]),
    ...names.map((name) => ["name", name]),
    ["record", source && `${source.file}.${source.number}`],
    ["file", list.file],
    ["result", list.result],
    ["page", list.page > 0 && list.page + 1],
    ["turns", turns],
    ["mistake", mode === "retry" && mistake + 1],
    ["position", game.position],
    ["line", lineNumber(place)],
    ["ply", path.length < lineOf(place).length && String(path.length)],
    // A variation is the number of moves that it shares with the main line, and then its own.
    ...variations.map((line) => ["variation", [shared(line, game.moves), ...line.slice(shared(line, game.moves))].join(".")]),
    ["moves", game.moves.join(".")],
  ];
  return `#${new URLSearchParams(fields.filter(([, value]) => value).map((field) => field.map(String)))}`;
}

const wholeNumber = (/** @type {string | null} */ text) => (/^\d+$/.test(text ?? "") ? Number(text) : null);
const words = (/** @type {string | null} */ text) => text?.split(/[.,\s]+/).filter(Boolean) ?? [];

/** @param {URLSearchParams} fields */
function rulesOf(fields) {
  const board = fields.get("board") || "9";
  const [, width, height = width] = /^(\d+)(?:x(\d+))?$/i.exec(board) ?? [];
  if (!width) throw new Error(`the address has the board “${board}”, which is no size such as 9x9`);
  return { width: Number(width), height: Number(height), players: wholeNumber(fields.get("players")) ?? 2, walls: wholeNumber(fields.get("walls")) };
}

/**
 * @param {string | null} text A file's name and a game's number. Older addresses number the file too.
 * @param {string[]} files
 */
function sourceOf(text, files) {
  const [, file, number] = /^(.+)\.(\d+)$/.exec(text ?? "") ?? [];
  return file ? { file: files.includes(file) ? file : (files[Number(file)] ?? file), number: Number(number) } : null;
}

/**
 * What an address asks for. Anything may be missing, and the moves have yet to be checked.
 * @param {string} hash
 * @param {string[]} files The server's record files.
 * @returns {Place}
 */
export function fromAddress(hash, files) {
  const fields = new URLSearchParams(hash.slice(1));
  const whole = (/** @type {string} */ key) => wholeNumber(fields.get(key));
  const moves = words(fields.get("moves"));
  const variations = fields.getAll("variation").map(words).map(([ply, ...own]) => [...moves.slice(0, wholeNumber(ply) ?? 0), ...own]);
  const line = variations[(whole("line") ?? 0) - 1] ?? moves;
  return {
    mode: MODES.find((mode) => mode === fields.get("view")) ?? "play",
    game: { rules: rulesOf(fields), position: fields.get("position"), moves },
    variations,
    path: line.slice(0, whole("ply") ?? undefined),
    seats: fields.getAll("seat"),
    names: fields.getAll("name"),
    source: sourceOf(fields.get("record"), files),
    turns: (whole("turns") ?? 0) % 4,
    mistake: (whole("mistake") ?? 0) - 1,
    list: { file: fields.get("file") ?? "", result: fields.get("result") ?? "", page: Math.max((whole("page") ?? 1) - 1, 0) },
  };
}
