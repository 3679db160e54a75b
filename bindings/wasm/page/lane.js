// A worker, and the requests that wait for it.

/**
 * @typedef {{name: string, body: string, net?: ArrayBuffer, ticket?: string}} Job
 *   A search runs for as long as its ticket, which is a blob's address, can be read.
 * @typedef {{report?: string, need?: string, refusal?: string, isBroken?: boolean}} Message
 *   Any but a report ends the job.
 */

/** How long a search that was called off may take to end by itself. Ending its worker loses the review's cache. */
const GRACE_MS = 1500;

export class Lane {
  /** @type {Worker | null} Started when it is first needed, and again after a failure. */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {Job} job
   * @param {(report: string) => void} onReport
   * @param {AbortSignal} [signal]
   * @returns {Promise<string | undefined>} The file of a net that the job needs first.
   */
  run(job, onReport, signal) {
    const result = this.#last.then(() => this.#start(job, onReport, signal));
    this.#last = result.catch(() => {});
    return result;
  }

  /** @type {Lane["run"]} */
  async #start(job, onReport, signal) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const ticket = signal && URL.createObjectURL(new Blob());
    const revoke = () => ticket && URL.revokeObjectURL(ticket);
    const watching = new AbortController();

    /** @type {Message} */
    const { need, refusal, isBroken } = await new Promise((end) => {
      const giveUp = () => end({ isBroken: true });
      const callOff = () => {
        revoke();
        setTimeout(giveUp, GRACE_MS);
      };
      worker.onmessage = ({ data }) => (data.report ? onReport(data.report) : end(data));
      worker.onerror = giveUp;
      signal?.addEventListener("abort", callOff, { signal: watching.signal });
      worker.postMessage({ ...job, ticket });
    });

    watching.abort();
    revoke();
    if (isBroken) {
      worker.terminate();
      this.#worker = null;
    }
    if (isBroken || refusal) throw new Error(refusal ?? "the engine could not be downloaded: check your connection");
    return need;
  }
}
