// Functions that tests run inside the page.

/** Player 1's step along their shortest path, or round a pawn that stands on it, and which of the dots that is. */
export async function nextStep() {
  /** @type {typeof import("../../src/web/page/session.js")} */
  const { scene } = await import(new URL("session.js", location.href).href);
  const steps = scene.view.spots.filter(({ kind, refusal }) => kind === "pawn" && !refusal).map(({ name }) => name);
  const square = scene.view.players[0].path.find((square) => steps.includes(square)) ?? steps[0];
  return { square, dot: steps.indexOf(square) };
}

/** Starts an hour's analysis, calls it off at its first report, and then asks for a short one. */
export async function interrupt() {
  /** @type {typeof import("../../src/web/page/api.js")} */
  const api = await import(new URL("api.js", location.href).href);
  let workers = 0;
  window.Worker = new Proxy(Worker, { construct: (type, [address, options]) => (workers++, new type(address, options)) });
  const { game } = await api.menu();
  const long = new AbortController();
  const reports = api.analysis(game, 3_600_000, long.signal);
  await reports.next();
  long.abort();
  const ending = reports.next().catch((error) => error.name);
  const { value } = await api.analysis(game, 1, new AbortController().signal).next();
  return { ending: await ending, answered: value.sims > 0, workers, crossOriginIsolated };
}

/** What `interrupt` gives, if the one worker served both searches. */
export const INTERRUPTED = { ending: "AbortError", answered: true, workers: 1, crossOriginIsolated: false };
