// Keeps a worker that answers calls, and replaces it if it crashes or falls silent.
//
// The engine stops its own runaways, as it does in a server. This is for those that it cannot stop.

import { newWorker } from "./scripts.js";

/**
 * @typedef {{ok: boolean, body: any}} Reply
 * @typedef {{name: string, json: string, signal: AbortSignal, resolve(reply: Reply): void}} Call
 */

const pingInterval = 1000; // milliseconds

// Silence is counted in pings and not by the clock, which runs on while a device sleeps.
const patience = 15; // enough for a phone to collect the garbage of a full memory
const stalePatience = 3; // while work that nobody wants may be holding up the rest

// WebAssembly never gives memory back, so a worker that has grown is ended once it is left idle.
// Not at once, since it holds the laws that the next move of a game will need.
const grownBytes = 256 << 20;
const idleTime = 60_000; // milliseconds

const stackOverflow = /call stack|too much recursion/; // in the words of Chromium and Safari, or of Firefox

/** @type {Reply} */
const abandoned = { ok: false, body: { message: "interrupted", unknown: true } };

export class Engine {
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Call>} all that the worker has not finished, even if abandoned */
  #calls = new Map();
  #lastId = 0;
  #unansweredPings = 0;
  #idleTimer = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    this.#worker = this.#start();
    setInterval(() => this.#watch(), pingInterval);
  }

  /** @param {string} name @param {object} question @param {AbortSignal} signal @returns {Promise<Reply>} */
  call(name, question, signal) {
    return new Promise((resolve) => this.#send({ name, json: JSON.stringify(question), signal, resolve }));
  }

  /** @param {Call} call */
  #send(call) {
    if (call.signal.aborted) return call.resolve(abandoned);
    clearTimeout(this.#idleTimer);
    const id = ++this.#lastId;
    const worker = (this.#worker ??= this.#start());
    this.#calls.set(id, call);
    worker.postMessage({ kind: "call", id, name: call.name, json: call.json });
    call.signal.addEventListener("abort", () => {
      worker.postMessage({ kind: "cancel", id });
      call.resolve(abandoned);
    });
  }

  #start() {
    const worker = newWorker();
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#workerFailed(event);
    };
    worker.postMessage({ kind: "start", module: this.#module });
    return worker;
  }

  #stop() {
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#unansweredPings = 0;
  }

  /** @param {{kind: "pong"} | {kind: "reply", id: number, ok: boolean, json: string, bytes: number}} message */
  #receive(message) {
    this.#unansweredPings = 0;
    if (message.kind === "pong") return;
    this.#calls.get(message.id)?.resolve({ ok: message.ok, body: JSON.parse(message.json) });
    this.#calls.delete(message.id);
    if (this.#calls.size === 0 && message.bytes > grownBytes) {
      this.#idleTimer = setTimeout(() => this.#stop(), idleTime);
    }
  }

  #watch() {
    if (this.#calls.size === 0) return;
    if (this.#unansweredPings >= (this.#hasStaleWork() ? stalePatience : patience)) {
      this.#replace({ message: "the engine stopped answering, and was restarted", unknown: true });
    } else {
      this.#unansweredPings++;
      this.#worker?.postMessage({ kind: "ping" });
    }
  }

  #hasStaleWork() {
    return [...this.#calls.values()].some((call) => call.signal.aborted);
  }

  /** @param {Event} event an ErrorEvent, unless the worker's script could not be fetched */
  #workerFailed(event) {
    if (event instanceof ErrorEvent) {
      const cause = stackOverflow.test(event.message) ? "the rules nest too deep for this browser" : event.message;
      this.#replace({ message: `the engine crashed, and was restarted: ${cause}`, unknown: true });
    } else {
      this.#replace({ message: "the engine could not be downloaded; reload the page if this lasts", offline: true });
    }
  }

  /**
   * Ends the worker. If stale work may be to blame, the other calls go to a new one. If not, they fail.
   * @param {object} problem
   */
  #replace(problem) {
    const askAgain = this.#hasStaleWork();
    const calls = [...this.#calls.values()];
    this.#calls.clear();
    this.#stop();
    for (const call of calls) {
      if (askAgain) this.#send(call);
      else call.resolve({ ok: false, body: problem });
    }
  }
}
