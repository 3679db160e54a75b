// A plain static host for the built site: in a subfolder, with no special headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const FOLDER = "/games/quoridor/";

/** @type {Record<string, string | undefined>} */
const MEDIA = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** It keeps its port when it is started again. */
export class Host {
  address = "";
  stop = async () => {};

  /** @type {Map<string, Buffer>} The files that have been asked for. */
  sent = new Map();

  /**
   * @param {string} site
   * @param {Record<string, string>} headers
   */
  constructor(site, headers = {}) {
    assert.ok(existsSync(join(site, "index.html")), `there is no site in ${site}: run \`cargo site\``);
    this.site = site;
    this.headers = headers;
  }

  async start() {
    await this.stop();
    const server = createServer(async ({ url = "" }, response) => {
      const name = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "";
      const contents = /^[\w.]+$/.test(name) && (await readFile(join(this.site, name)).catch(() => null));
      if (!contents) return response.writeHead(404).end();
      this.sent.set(name, contents);
      response.writeHead(200, { "content-type": MEDIA[extname(name)] ?? "application/octet-stream", ...this.headers }).end(contents);
    });
    await once(server.listen(this.address ? Number(new URL(this.address).port) : 0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${FOLDER}`;
    this.stop = async () => {
      server.close();
      server.closeAllConnections();
    };
    return this;
  }
}
