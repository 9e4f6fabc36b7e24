// Runs "grundy serve".

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { binary } from "./build.js";

export class Serve {
  url = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** @param {string[]} flags that are added to the command */
  constructor(flags = []) {
    this.flags = flags;
  }

  /** Starts the server: on a free port the first time, and on the same port after that. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    // The default time limit is too short for a loaded machine.
    const args = ["serve", "--port", port, "--no-open", "--timeout", "2m", ...this.flags];
    const server = spawn(await binary(), args, { stdio: ["ignore", "pipe", "inherit"] });
    this.#process = server;
    for await (const line of createInterface(server.stdout)) {
      this.url = line;
      return;
    }
    throw new Error("grundy serve ended without printing its address");
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }
}
