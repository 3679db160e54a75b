// Runs the engine, away from the page's thread. It is given one request at a time.

/** @import { Job, Message } from "./lane.js" */
import load, { Engine } from "./engine.js";

const engine = load().then(Engine.start);

const send = (/** @type {Message} */ message) => postMessage(message);

/**
 * A busy worker gets no messages, and shared memory needs headers that static hosts do not send.
 * But it can see at once whether the page has revoked a blob's address.
 * @param {string} address
 */
function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** A host's security policy may forbid reading blobs. The page then ends a search by ending its worker. */
let readsBlobs = /** @type {boolean | undefined} */ (undefined);

function hasLeft(/** @type {string | undefined} */ ticket) {
  return !!ticket && (readsBlobs ??= !isRevoked(URL.createObjectURL(new Blob()))) && isRevoked(ticket);
}

/** @returns {Promise<string | undefined>} The file of a net that the request needs first. */
async function answer(/** @type {Job} */ { name, body, ticket, net }) {
  const ready = await engine;
  const ask = () => ready.answer(name, body, { report: (report) => send({ report }), hasLeft: () => hasLeft(ticket) });
  const need = ask();
  if (!need || !net) return need?.file;
  need.supply(new Uint8Array(net));
  return ask()?.file;
}

function explain(/** @type {unknown} */ error) {
  if (error instanceof WebAssembly.CompileError) return "the engine does not compile: it needs a browser that has WebAssembly with SIMD";
  return error instanceof WebAssembly.RuntimeError ? "the engine has crashed, perhaps for want of memory" : undefined;
}

// The engine refuses a request with a string. Whatever else is thrown leaves it unusable.
onmessage = ({ data }) =>
  answer(data).then(
    (need) => send({ need }),
    (error) => send(typeof error === "string" ? { refusal: error } : { isBroken: true, refusal: explain(error) }),
  );
