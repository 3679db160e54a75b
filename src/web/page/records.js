// The list of a match's games.

/** @import { Listing, Menu, Row } from "./types.js" */
import * as api from "./api.js";
import { button, classes, dot, element, html, select } from "./dom.js";
import { complain, onScene, scene, visit } from "./session.js";
import { capitalised, counted, percent } from "./words.js";

const [file, result] = [select("file"), select("result")];

/** How many of the matching games come before this page. */
let skip = 0;
let latestRequest = 0;

async function open(/** @type {number} */ source, /** @type {Row} */ { number, names }) {
  const record = `${source}.${number}`;
  const { game } = await api.record(record);
  await visit({ mode: "analyse", game, ply: 0, seats: [], names, record, turns: 0, mainline: null }, { remember: true });
}

function gameRow(/** @type {number} */ source, /** @type {Row} */ row) {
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
  line.onclick = () => open(source, row).catch(complain);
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

function fillResults(/** @type {Listing} */ { agents }) {
  const chosen = result.value;
  result.replaceChildren(
    html("option", { value: "" }, "Any"),
    ...agents.map(({ name }, index) => html("option", { value: `winner=${index}` }, `Won by ${name}`)),
    html("option", { value: "shared=true" }, "Won by nobody"),
  );
  result.value = chosen;
}

async function list(/** @type {number} */ from) {
  const request = ++latestRequest;
  const source = file.selectedIndex;
  const listing = await api.listing(source, `skip=${from}&${result.value}`);
  if (request !== latestRequest) return;
  skip = from;
  const end = skip + listing.rows.length;
  fillResults(listing);
  element("about-file").textContent = `${counted(listing.games, "game")} · ${listing.about}`;
  element("standings").replaceChildren(...standings(listing));
  element("games").replaceChildren(...listing.rows.map((row) => gameRow(source, row)));
  element("page").textContent = end ? `${skip + 1}–${end} of ${counted(listing.matching, "game")}` : "No such games";
  Object.assign(button("earlier"), { disabled: skip === 0, onclick: () => show(skip - listing.page) });
  Object.assign(button("later"), { disabled: end >= listing.matching, onclick: () => show(end) });
}

/** @type {(from: number) => Promise<void>} */
const show = (from) => list(from).catch(complain);

export function setUpRecords(/** @type {Menu} */ { files }) {
  if (files.length === 0) return;
  element("records-tab").hidden = false;
  file.append(...files.map((name) => html("option", {}, name)));
  file.onchange = () => {
    result.value = "";
    show(0);
  };
  result.onchange = () => show(0);
  onScene(() => scene.mode === "records" && show(skip));
}
