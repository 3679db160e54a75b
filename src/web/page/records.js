// The list of a match's games, which follows its file.

/** @import { Listing, Row } from "./types.js" */
import { begin } from "./actions.js";
import * as api from "./api.js";
import { button, classes, dot, element, html, select, update } from "./dom.js";
import { go, menu, onScene, refreshMenu, scene } from "./session.js";
import { complain } from "./trouble.js";
import { capitalised, counted, percent, reason } from "./words.js";

const POLL_MS = 2000;

/** The filter for games without a winner. The others are agents' numbers. */
const NOBODY = "nobody";

const [file, result] = [select("file"), select("result")];

let poll = 0;

async function open(/** @type {number} */ number) {
  const source = { file: file.value, number };
  const { game, names } = await api.record(source);
  await begin(game, { mode: "analyse", path: [], seats: [], names, source, turns: 0 });
}

function gameRow(/** @type {Row} */ row) {
  const names = row.names.map((name, index) =>
    html("span", { class: classes("name", row.winner === index + 1 && "won") }, dot(index + 1), name),
  );
  const cells = [
    html("td", {}, html("button", { "aria-label": `Replay game ${row.number}` }, String(row.number))),
    html("td", {}, ...names),
    html("td", {}, capitalised(row.ending)),
    html("td", {}, String(row.plies)),
    html("td", { class: "roomy soft" }, row.opening.join(" ")),
  ];
  const line = html("tr", {}, ...cells);
  line.onclick = () => open(row.number).catch(complain);
  return line;
}

function standings(/** @type {Listing} */ { agents }) {
  return agents.flatMap(({ name, wins, games }) => {
    const share = percent(wins / Math.max(games, 1));
    const bar = html("div", { class: "share" });
    bar.style.setProperty("--share", share);
    return [html("strong", {}, name), bar, html("span", { class: "soft" }, `${counted(wins, "win")} · ${share}`)];
  });
}

/** @type {(menu: HTMLSelectElement, choices: string[][], chosen: string) => void} Each choice is a value and its text. */
function offer(menu, choices, chosen) {
  update(menu, ...choices.map(([value, text]) => html("option", { value }, text)));
  if (menu.value !== chosen) menu.value = chosen;
}

const choose = (/** @type {Partial<typeof scene.list>} */ change) => go({ list: { ...scene.list, page: 0, ...change } });

function show(/** @type {Listing} */ listing) {
  const { agents, rows, skipped, matching, page } = listing;
  const winners = agents.map(({ name }, index) => [String(index), `Won by ${name}`]);
  offer(result, [["", "Any"], ...winners, [NOBODY, "Won by nobody"]], scene.list.result);
  // The file's present run has no such agent.
  if (result.selectedIndex < 0) return choose({ result: "" });
  const end = skipped + rows.length;
  update(element("about-file"), `${counted(listing.games, "game")} · ${listing.about}`);
  update(element("standings"), ...standings(listing));
  update(element("games"), ...rows.map(gameRow));
  element("page").textContent = end ? `${skipped + 1}–${end} of ${counted(matching, "game")}` : "No such games";
  Object.assign(button("earlier"), { disabled: page === 0, onclick: () => choose({ page: page - 1 }) });
  Object.assign(button("later"), { disabled: end >= matching, onclick: () => choose({ page: page + 1 }) });
}

function showFailure(/** @type {unknown} */ error) {
  update(element("about-file"), html("span", { class: "error" }, reason(error)));
  for (const id of ["standings", "games", "page"]) element(id).replaceChildren();
  button("earlier").disabled = button("later").disabled = true;
}

async function list(/** @type {typeof scene} */ shown) {
  await refreshMenu();
  if (scene !== shown) return;
  const { file: name, result: filter, page } = shown.list;
  if (!menu.files.includes(name)) return choose({ file: menu.files[0] ?? "", result: "" });
  offer(file, menu.files.map((name) => [name, name]), name);
  const listing = await api.listing({ file: name, page, winner: /^\d\d?$/.test(filter) ? Number(filter) : null, shared: filter === NOBODY });
  if (scene === shown) show(listing);
}

async function follow() {
  const shown = scene;
  clearTimeout(poll);
  if (shown.mode !== "records") return;
  if (!document.hidden || !file.value) await list(shown).catch((error) => scene === shown && showFailure(error));
  if (scene === shown) poll = window.setTimeout(follow, POLL_MS);
}

export function setUpRecords() {
  file.onchange = () => choose({ file: file.value, result: "" });
  result.onchange = () => choose({ result: result.value });
  onScene(follow);
}
