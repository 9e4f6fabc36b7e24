// A story is a test that has a server and a browser profile to itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, reasonToSkip } from "./browser.js";
import { desktop, Page } from "./page.js";
import { Serve } from "./serve.js";

/** @import {BrowserName} from "./browser.js" */
/** @import {Server} from "./page.js" */

/** Runs in the page, where it turns a violation of the content security policy into an uncaught error. */
function reportViolations() {
  addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`the policy ${event.violatedDirective} refused ${event.blockedURI}`);
  });
}

/**
 * Calls visit with a blank page that shares no storage or cache with any other.
 * @template {Server} S
 * @param {BrowserName} browserName @param {S} server @param {(page: Page<S>) => Promise<void>} visit
 */
export async function withPage(browserName, server, visit) {
  const browser = await launch(browserName);
  const context = await browser.createBrowserContext();
  try {
    if (browserName === "chromium") {
      await context.overridePermissions(server.url, ["clipboard-read", "clipboard-sanitized-write"]);
    }
    const page = new Page(await context.newPage(), server);
    await page.tab.setViewport(desktop);
    await page.tab.evaluateOnNewDocument(reportViolations);
    await visit(page);
    assert.deepEqual(page.errors, [], "the page had errors");
  } finally {
    await context.close();
  }
}

/**
 * Declares a story in any browser, against any server.
 * @template {Server} S
 * @param {BrowserName} browserName @param {S} server that is not yet started
 * @param {string} title @param {(page: Page<S>) => Promise<void>} steps
 */
export function storyIn(browserName, server, title, steps) {
  test(title, { skip: reasonToSkip(browserName) }, async (t) => {
    t.after(() => server.stop());
    await server.start();
    await withPage(browserName, server, steps);
  });
}

/**
 * Declares a story in Chromium against "grundy serve". Its first step is usually page.open.
 * @param {string} title @param {(page: Page<Serve>) => Promise<void>} steps @param {string[]} flags for the server
 */
export function story(title, steps, flags = []) {
  storyIn("chromium", new Serve(flags), title, steps);
}
