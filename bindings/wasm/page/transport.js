// How requests reach the engine, which is in this browser. It takes the place of the server's transport.js.

import { Lane } from "./lane.js";

/** The engine is never out of reach, so nothing throws this. */
export class Offline extends Error {}

export function onConnection() {}

// What may be wanted at the same time runs in different workers.
const [desk, opponent, analyst, reviewer] = Array.from({ length: 4 }, () => new Lane());

/** @type {(name: string, body: {thorough?: boolean}) => Lane} */
function laneOf(name, { thorough }) {
  if (name === "review" && !thorough) return reviewer;
  return name === "reply" || name === "trial" ? opponent : analyst;
}

/** @type {Map<string, Promise<ArrayBuffer>>} Each net is downloaded once, for all the workers. */
const nets = new Map();

async function download(/** @type {string} */ file) {
  const response = await fetch(new URL(file, import.meta.url)).catch(() => null);
  const contents = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (!contents) throw new Error(`the engine's file ${file} could not be downloaded: check your connection`);
  return contents;
}

/**
 * @param {Lane} lane
 * @param {Parameters<Lane["run"]>} request
 */
async function runWithNet(lane, ...[job, onReport, signal]) {
  const file = await lane.run(job, onReport, signal);
  if (!file) return;
  if (!nets.has(file)) nets.set(file, download(file));
  try {
    await lane.run({ ...job, net: await nets.get(file) }, onReport, signal);
  } catch (error) {
    // The next attempt must not meet the same failed or damaged download.
    if (!signal?.aborted) nets.delete(file);
    throw error;
  }
}

/**
 * A request with one answer.
 * @param {string} name
 * @param {object} [body]
 */
export async function call(name, body = {}) {
  let answer = "";
  await desk.run({ name, body: JSON.stringify(body) }, (report) => (answer = report));
  return JSON.parse(answer);
}

/**
 * The reports of a search. Aborting the request stops the search.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function* search(name, body, signal) {
  const reports = new ReadableStream({
    start(stream) {
      const run = runWithNet(laneOf(name, body), { name, body: JSON.stringify(body) }, (report) => stream.enqueue(report), signal);
      run.then(() => stream.close(), (error) => stream.error(error));
    },
  }).getReader();
  const next = () => reports.read().finally(() => signal?.throwIfAborted());
  for (let report = await next(); !report.done; report = await next()) yield JSON.parse(report.value);
}
