// The calls to the engine, one at a time for each view.

import { post } from "./transport.js";

/**
 * @typedef {{message: string, line?: number, unknown?: boolean}} Problem
 * @typedef {{evidence: string, checked_to?: string}} Basis
 */

/** @type {{cancel(busy: boolean): void}[]} */
const channels = [];

/** Abandons every question. @param {boolean} busy whether more are about to be asked */
export function abandonAll(busy) {
  for (const channel of channels) channel.cancel(busy);
}

/**
 * A Channel asks one question at a time, so that a stale answer is never shown
 * and the engine stops working on it.
 * @template T
 */
export class Channel {
  #pending = new AbortController();

  /**
   * @param {string} name of the call
   * @param {HTMLElement[]} views that are marked busy while it runs
   */
  constructor(name, ...views) {
    this.name = name;
    this.views = views;
    channels.push(this);
  }

  /** Abandons the question in hand, and marks the views as out of date or not. */
  cancel(busy = false) {
    this.#pending.abort();
    for (const view of this.views) view.ariaBusy = String(busy);
  }

  /**
   * Calls answered or failed, or neither if the question is abandoned.
   * @param {object} question
   * @param {(answer: T) => void} answered
   * @param {(problem: Problem) => void} failed
   */
  async ask(question, answered, failed) {
    this.cancel(true);
    const { signal } = (this.#pending = new AbortController());
    const { ok, body } = await post(this.name, question, signal);
    if (signal.aborted) return;
    this.cancel();
    if (ok) answered(body);
    else failed(body);
  }
}

/** @returns {Promise<{title: string, rules: string}[]>} */
export async function examples() {
  return (await fetch("api/examples")).json();
}
