// What a record says about the move on the board.

import { isAtEnd, moverAt, nameOf, scene } from "./session.js";
import { lineNumber } from "./tree.js";
import { counted, duration, percent } from "./words.js";

export function notes() {
  const { source, record, ply, path } = scene;
  if (!source || lineNumber(scene) > 0) return "";
  if (!record) return `This game is not at hand as game ${source.number} of ${source.file}, so its notes are missing.`;
  const { opening, values, sims, time_us: times, ending, forfeit } = record;
  const last = ply - 1;
  const value = values[last];
  const facts = [
    typeof value === "number" && `expecting ${percent(value)}`,
    sims[last] > 0 && counted(sims[last], "simulation"),
    times[last] > 0 && duration(times[last]),
  ];
  const move = ply > opening && [`${nameOf(moverAt(last))} played ${path[last]}`, ...facts.filter(Boolean)].join(", ");
  const parts = [
    move || (ply > 0 && `${path[last]} is a move of the set opening`),
    (ply === 0 || isAtEnd()) && `Result: ${ending}`,
    isAtEnd() && forfeit && `${nameOf(forfeit.player)}: ${forfeit.detail}`,
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}
