// A plain static host for the site: it sets no header but the type and the length.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { site } from "./build.js";

/** @import {IncomingMessage, ServerResponse} from "node:http" */

// The site must work from any directory of a host.
const prefix = "/a/b/";

/** @type {Record<string, string>} */
const contentTypes = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {string} name @returns {Promise<Buffer | undefined>} */
export async function siteFile(name) {
  return readFile(path.join(await site(), name)).catch(() => undefined);
}

export class Host {
  url = "";
  /** What the host holds. A story may put another function in its place. */
  file = siteFile;
  /** Whether it has the browser unpack a .gz file, as some hosts do. */
  unpacks = false;
  /** Every request so far. @type {IncomingMessage[]} */
  requests = [];
  #server = createServer((request, response) => this.#respond(request, response));
  #released = Promise.resolve();

  /** Starts the host: on a free port the first time, and on the same port after that. */
  async start() {
    await site();
    this.#server.listen(this.url ? Number(new URL(this.url).port) : 0, "127.0.0.1");
    await once(this.#server, "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    this.url = `http://127.0.0.1:${port}${prefix}`;
  }

  async stop() {
    if (!this.#server.listening) return;
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
  }

  /** Stalls the engine's download half way, until the function that it returns is called. */
  holdEngine() {
    let release = () => {};
    this.#released = new Promise((resolve) => (release = resolve));
    return release;
  }

  /** @param {IncomingMessage} request @param {ServerResponse} response */
  async #respond(request, response) {
    this.requests.push(request);
    const { pathname } = new URL(request.url ?? "", this.url);
    const name = pathname.replace(/\/$/, "/index.html").slice(prefix.length);
    const content = await this.file(name);
    if (!content || !pathname.startsWith(prefix)) {
      response.writeHead(404).end();
      return;
    }
    if (this.unpacks && name.endsWith(".gz")) response.setHeader("Content-Encoding", "gzip");
    response.writeHead(200, {
      "Content-Type": contentTypes[path.extname(name)] ?? "application/octet-stream",
      "Content-Length": content.length,
    });
    const half = Math.floor(content.length / 2);
    response.write(content.subarray(0, half));
    if (name.includes(".wasm")) await this.#released;
    response.end(content.subarray(half));
  }
}
