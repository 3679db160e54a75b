// The running analysis of the position on the board: its lines and the evaluation bar.

/** @import { Analysis, Line } from "./types.js" */
import { play } from "./actions.js";
import { drawAdvice, drawHeat } from "./advice.js";
import * as api from "./api.js";
import { clearBar, drawBar } from "./bar.js";
import { dot, element, html, input, update } from "./dom.js";
import { preview } from "./preview.js";
import { onScene, scene } from "./session.js";
import { failure, isCalledOff } from "./trouble.js";
import { counted, roughly, score } from "./words.js";

const THINK_MS = 10_000;
const LINES_LISTED = 4;
const LINES_DRAWN = 3;
/** A move that gives away more score than this is not drawn as advice. */
const PLAYABLE_LOSS = 0.1;

let search = new AbortController();

/** @type {Line[]} */
let lines = [];

// The rows outlive each report, or one that arrived between press and release would swallow a click.
const rows = Array.from({ length: LINES_LISTED }, (_, index) => {
  const cells = [html("b"), html("span", { class: "score" }), html("small", { class: "visits", title: "Visits" }), html("small")];
  const chances = html("small", { class: "chances", title: "Each player's chance to win, in percent" });
  const row = html("button", { class: "line" }, ...cells.toSpliced(3, 0, chances));
  row.onclick = () => play(lines[index].move);
  row.onpointerenter = () => preview(scene.spots.get(lines[index]?.move) ?? null);
  row.onpointerleave = () => preview(null);
  return { row, cells, chances };
});

const isPlayable = (/** @type {Line} */ line) => lines[0].value - line.value < PLAYABLE_LOSS;

function drawLines() {
  rows.forEach(({ row, cells, chances }, index) => {
    const line = lines[index];
    row.hidden = !line;
    const texts = line ? [line.move, score(line), roughly(line.visits), line.pv.slice(1).join(" ")] : [];
    texts.forEach((text, column) => (cells[column].textContent = text));
    chances.hidden = !line?.chances;
    update(chances, ...(line?.chances ?? []).map((chance, seat) => html("span", {}, dot(seat + 1), String(Math.round(chance * 100)))));
  });
  drawAdvice(input("show-best").checked ? lines.slice(0, LINES_DRAWN).filter(isPlayable) : []);
  drawHeat(input("show-heat").checked ? lines : []);
}

/** @param {Analysis} report */
function show(report) {
  lines = report.lines;
  drawLines();
  if (report.value !== null) drawBar(scene.view.to_move, report.value, lines[0]?.chances);
  element("effort").textContent = [scene.view.evaluator, counted(report.sims, "simulation"), `${report.seconds.toFixed(1)} s`].filter(Boolean).join(" · ");
}

async function analyse() {
  search.abort();
  search = new AbortController();
  lines = [];
  drawLines();
  clearBar();
  element("engine-failure").replaceChildren();
  const { here, view, mode } = scene;
  element("effort").textContent = view.winner ? "none: the game is over" : "";
  if (view.winner) drawBar(view.winner, 1);
  if (mode !== "analyse" || view.winner || document.hidden) return;
  for await (const report of api.analysis(here, THINK_MS, search.signal)) show(report);
}

function restart() {
  analyse().catch((error) => isCalledOff(error) || element("engine-failure").replaceChildren(failure(error, restart)));
}

export function setUpAnalysis() {
  element("lines").append(...rows.map(({ row }) => row));
  input("show-best").onchange = input("show-heat").onchange = drawLines;
  // A tab that nobody looks at leaves the processor to the others.
  document.addEventListener("visibilitychange", () => scene?.mode === "analyse" && restart());
  onScene(restart);
}
