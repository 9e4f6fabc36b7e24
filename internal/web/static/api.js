// The calls to the engine, one at a time for each view.

import { post } from "./transport.js";

/**
 * @typedef {{message: string, line?: number, unknown?: boolean, offline?: boolean}} Problem
 * @typedef {{evidence: string, checked_to?: string}} Basis
 */

/** How long to wait, in milliseconds, before asking again for what could not be reached. */
export const retryPause = 1500;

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
    this.#mark(busy);
  }

  /**
   * Calls answered or failed, or neither if the question is abandoned. If the engine cannot be
   * reached it calls failed, and goes on asking until it can.
   * @param {object} question
   * @param {(answer: T) => void} answered
   * @param {(problem: Problem) => void} failed
   */
  async ask(question, answered, failed) {
    this.cancel(true);
    const { signal } = (this.#pending = new AbortController());
    for (let tries = 0; !signal.aborted; tries++) {
      const { ok, body } = await post(this.name, question, signal);
      if (signal.aborted) return;
      this.#mark(false);
      if (ok) return answered(body);
      if (!body.offline) return failed(body);
      if (tries === 0) failed(body);
      await new Promise((resume) => setTimeout(resume, retryPause));
    }
  }

  /** @param {boolean} busy */
  #mark(busy) {
    for (const view of this.views) view.ariaBusy = String(busy);
  }
}
