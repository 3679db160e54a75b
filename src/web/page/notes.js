// What a record says about the move on the board.

/** @import { Recorded } from "./types.js" */
import * as api from "./api.js";
import { element } from "./dom.js";
import { nameOf, onScene, scene } from "./session.js";
import { percent, roughly } from "./words.js";

/** @type {{key: string, record: Promise<Recorded | null>} | null} */
let fetched = null;

/** @param {Recorded} record */
function note({ game, opening, values, sims, time_us: times, ending, forfeit }) {
  const { ply, view } = scene;
  // A variation has no notes, and a shared address may have reached a server with other files.
  if (game.position !== scene.game.position || game.moves.join() !== scene.game.moves.join()) return "";
  const last = ply - 1;
  const value = values[last];
  const facts = [
    typeof value === "number" && `expecting ${percent(value)}`,
    sims[last] > 0 && `${roughly(sims[last])} simulations`,
    times[last] > 0 && `${roughly(times[last] / 1000)} ms`,
  ];
  const move = ply > opening && [`${nameOf(view.movers[last])} played ${game.moves[last]}`, ...facts.filter(Boolean)].join(", ");
  const parts = [
    move || (ply > 0 && `${game.moves[last]} is a move of the set opening`),
    (ply === 0 || ply === game.moves.length) && `Result: ${ending}`,
    ply === game.moves.length && forfeit && `${nameOf(forfeit.player)}: ${forfeit.detail}`,
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}

async function show() {
  const shown = scene;
  if (!shown.record || shown.mode !== "analyse") return;
  if (fetched?.key !== shown.record) fetched = { key: shown.record, record: api.record(shown.record).catch(() => null) };
  const record = await fetched.record;
  if (record && shown === scene) element("detail").textContent = note(record);
}

export function setUpNotes() {
  onScene(show);
}
