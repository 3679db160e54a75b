// How requests reach the engine. No other module knows that it is behind a server: the static site
// replaces this one with bindings/wasm/page/transport.js.

const RECONNECT_MS = 1000;

/** The engine's own reason against a request. */
class Refusal extends Error {}

/** The engine is out of reach, which says nothing about the request. */
export class Offline extends Error {
  message = "the server does not answer: is `quoridor serve` still running?";
}

/** @type {(connected: boolean) => void} */
let tell = () => {};
let reconnecting = false;

/** @param {typeof tell} listener Called when the engine is lost, and again when it is back. */
export function onConnection(listener) {
  tell = listener;
}

async function reconnect() {
  reconnecting = true;
  tell(false);
  do await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  while (await request("menu").then(() => false, () => true));
  reconnecting = false;
  tell(true);
}

/**
 * Whatever else breaks a request, its own words would mean nothing to a player.
 * @param {unknown} error
 * @param {AbortSignal} [signal]
 */
function explained(error, signal) {
  if (signal?.aborted) return signal.reason;
  if (error instanceof Refusal) return error;
  if (!reconnecting) reconnect();
  return new Offline();
}

/**
 * @param {string} name
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function request(name, body, signal) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${name}`, { signal, ...(body && post) });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/**
 * A request with one answer.
 * @param {string} name
 * @param {object} [body]
 */
export async function call(name, body) {
  try {
    return await (await request(name, body)).json();
  } catch (error) {
    throw explained(error);
  }
}

/**
 * The reports of a search, one JSON line each. Aborting the request stops the search.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function* search(name, body, signal) {
  try {
    const response = await request(name, body, signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        signal?.throwIfAborted();
        const report = JSON.parse(line);
        if (report.error) throw new Refusal(report.error);
        yield report;
      }
    }
    signal?.throwIfAborted();
  } catch (error) {
    throw explained(error, signal);
  }
}
