// The workbench in a browser's tab, as a user works it.

import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @import {HTTPRequest, KeyInput, Page as Tab} from "puppeteer-core" */
/** @typedef {{url: string, start(): Promise<void>, stop(): Promise<void>}} Server */

export const desktop = { width: 1360, height: 900 };
export const phone = { width: 380, height: 800 };

// Only a story that fails waits this long, so it can allow for a loaded machine.
const patience = 1000 * Number(process.env.PATIENCE ?? 90); // milliseconds
const pollingPause = 40; // milliseconds
const excerptLength = 1500; // characters of the page that a failure quotes

/** @param {string | null} text @param {string | RegExp} wanted */
function holds(text, wanted) {
  if (text === null) return false;
  return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
}

/**
 * A Page's methods wait for what they need, and throw if it never comes. They take CSS selectors.
 * @template {Server} [S=Server]
 */
export class Page {
  /** Uncaught errors, and violations of the content security policy. @type {string[]} */
  errors = [];

  /** @param {Tab} tab the driver's own page, for whatever has no method here @param {S} server */
  constructor(tab, server) {
    this.tab = tab;
    this.server = server;
    tab.setDefaultTimeout(patience);
    tab.on("pageerror", (error) => this.errors.push(String(error)));
  }

  /** Loads the page afresh. @param {Record<string, string> | string} state its keys, or a whole link */
  async open(state = {}) {
    const link = typeof state === "string" ? state : `${this.server.url}#${new URLSearchParams(state)}`;
    if (this.tab.url() !== "about:blank") await this.tab.goto("about:blank"); // a new fragment alone loads nothing
    await this.tab.goto(link.replace(/#$/, ""));
  }

  async reload() {
    await this.tab.reload();
  }

  /**
   * Calls probe until its result is truthy, and returns that.
   * @template T
   * @param {string} what is awaited, for the message @param {() => T | Promise<T>} probe
   */
  async until(what, probe) {
    const deadline = Date.now() + patience;
    while (Date.now() < deadline) {
      assert.deepEqual(this.errors, [], "the page had errors");
      const result = await probe();
      if (result) return result;
      await sleep(pollingPause);
    }
    const text = await this.tab.evaluate(() => document.body.innerText);
    assert.fail(`waited in vain for ${what}; the page reads:\n${text.slice(0, excerptLength)}`);
  }

  /** Returns the text, or a control's value, of each match that is not marked busy. @param {string} selector */
  texts(selector) {
    return this.tab.evaluate((selector) => {
      const settled = [...document.querySelectorAll(selector)].filter((each) => !each.closest("[aria-busy=true]"));
      return settled.map((each) =>
        each.matches("input, textarea, select") ? /** @type {HTMLInputElement} */ (each).value : each.textContent,
      );
    }, selector);
  }

  /**
   * Waits for a match that is not busy and holds the text, and returns all its text.
   * @param {string} selector @param {string | RegExp} wanted
   */
  async expect(selector, wanted = "") {
    const [text] = await this.until(`${selector} to show "${wanted}"`, async () => {
      const found = (await this.texts(selector)).filter((text) => holds(text, wanted));
      return found.length > 0 ? found : undefined;
    });
    return text;
  }

  /** Waits until nothing matches, busy or not. @param {string} selector */
  async expectNone(selector) {
    const gone = () => this.tab.evaluate((selector) => !document.querySelector(selector), selector);
    await this.until(`${selector} to go`, gone);
  }

  /** Waits until no part of the page is busy. */
  async settle() {
    await this.expectNone("[aria-busy=true]");
  }

  /** Replaces the value of a control, as a paste or a choice does. @param {string} selector @param {string} value */
  async fill(selector, value) {
    await this.expect(selector);
    await this.tab.$eval(
      selector,
      (control, value) => {
        /** @type {HTMLInputElement} */ (control).value = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
        control.dispatchEvent(new Event("change", { bubbles: true }));
      },
      value,
    );
  }

  /** Types into a control key by key; "\n" is Enter. @param {string} selector @param {string} text */
  async type(selector, text) {
    await this.tab.waitForSelector(selector, { visible: true });
    await this.tab.type(selector, text);
  }

  /** Presses keys in turn, such as "ArrowDown" or "Control+z". @param {string[]} chords */
  async press(...chords) {
    for (const chord of chords) {
      const keys = /** @type {KeyInput[]} */ (chord.split("+"));
      for (const key of keys) await this.tab.keyboard.down(key);
      for (const key of keys.toReversed()) await this.tab.keyboard.up(key);
    }
  }

  /**
   * Clicks the first match that holds the text. It lets the page settle first, since a late
   * answer can move the target from under the pointer.
   * @param {string} selector @param {string} text @param {{count?: number}} options count is 2 for a double click
   */
  async click(selector, text = "", options = {}) {
    await this.expect(selector, text);
    await this.settle();
    const matches = await this.tab.$$(selector);
    const index = (await this.texts(selector)).findIndex((each) => holds(each, text));
    await matches[index].click(options);
  }

  /** Chooses from the menu of examples. @param {string} title */
  async example(title) {
    const value = await this.until(`the example "${title}"`, () =>
      this.tab.evaluate((title) => {
        const menu = /** @type {HTMLSelectElement} */ (document.querySelector("#examples"));
        return [...menu.options].find((option) => option.text === title)?.value;
      }, title),
    );
    await this.fill("#examples", value);
  }

  clipboard() {
    return this.tab.evaluate(() => navigator.clipboard.readText());
  }

  /**
   * Makes the requests for a route fail, until the function that it returns is called.
   * @param {string} route such as "api/examples" @param {number} [status] of the reply; by default there is no reply
   */
  async failRoute(route, status) {
    let failing = true;
    /** @param {HTTPRequest} request */
    const intercept = (request) => {
      const priority = 0; // which lets several routes fail at once
      if (!failing || request.url() !== this.server.url + route) return request.continue({}, priority);
      return status ? request.respond({ status }, priority + 1) : request.abort("failed", priority + 1);
    };
    this.tab.on("request", intercept);
    await this.tab.setRequestInterception(true);
    return () => {
      failing = false;
    };
  }

  /**
   * Checks that the page fits a desktop and a phone. If the variable SCREENSHOTS names a
   * directory, it saves a picture of each there, in light and in dark. That needs Chromium.
   * @param {string} name
   */
  async look(name) {
    await this.settle();
    const before = this.tab.viewport();
    for (const [device, viewport] of Object.entries({ desktop, phone })) {
      await this.tab.setViewport(viewport);
      await this.until(`the page to fit a ${device}`, () =>
        this.tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      );
      if (process.env.SCREENSHOTS) await this.#photograph(process.env.SCREENSHOTS, `${name}-${device}`);
    }
    await this.tab.setViewport(before);
  }

  /** @param {string} directory @param {string} name */
  async #photograph(directory, name) {
    await mkdir(directory, { recursive: true });
    for (const scheme of ["dark", "light"]) {
      await this.tab.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await this.tab.screenshot({ path: `${path.join(directory, name)}-${scheme}.png`, fullPage: true });
    }
  }
}
