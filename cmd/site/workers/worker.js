// Runs the engine, ../engine/main.go, for the page. Any error that escapes makes the page replace this worker.

import "./wasm_exec.js";

/**
 * @typedef {{kind: "start", module: WebAssembly.Module}
 *   | {kind: "call", id: number, name: string, json: string}
 *   | {kind: "cancel", id: number}
 *   | {kind: "ping"}} Message
 */

/** @type {Promise<void>} */
let started;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  globalThis.finishCall = (id, ok, json) => {
    postMessage({ kind: "reply", id, ok, json, bytes: memory.buffer.byteLength });
  };
  go.exit = () => reportError(new Error("it may have run out of memory")); // Go has written why to the console
  go.run(instance).catch(reportError); // by the time that this returns, the engine has defined its functions
}

/** @param {Message} message */
async function receive(message) {
  if (message.kind === "start") started = start(message.module);
  await started;
  switch (message.kind) {
    case "call":
      return startCall(message.id, message.name, message.json);
    case "cancel":
      return cancelCall(message.id);
    case "ping":
      return postMessage({ kind: "pong" });
  }
}

addEventListener("message", ({ data }) => receive(data).catch(reportError));
