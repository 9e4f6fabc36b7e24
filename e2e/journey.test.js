// The way from rules to copied code, and links, in each form of the workbench and each browser.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Host } from "./harness/host.js";
import { Serve } from "./harness/serve.js";
import { storyIn, withPage } from "./harness/story.js";

/** @import {BrowserName} from "./harness/browser.js" */
/** @import {Page} from "./harness/page.js" */

// The losses are the heaps of 0 and 2 modulo 7.
const subtraction = "def moves(n):\n    return [n-k for k in (1,3,4) if k <= n]";

// Copied from the first release of the page. It sets every key, and its moves count empty heaps as parts.
const releasedLink = readFileSync(new URL("testdata/released-link.txt", import.meta.url), "utf8").trim();

/** @param {Page} page */
async function rulesToCode(page) {
  await page.open({ rules: "" });
  await page.type("#rules", subtraction.replace("    ", "")); // the editor indents
  await page.expect("#laws .law.proved", "7");
  await page.fill("#slider", "7");
  await page.expect("#table tbody tr:nth-child(2)", "70101232");

  await page.type("#position", "10^18\n"); // which is 1 modulo 7
  await page.expect("#play", "the first player wins");
  await page.click("#play .winning", "take 1");
  await page.expect("#play .history", "Engine");

  await page.fill("#language", "python");
  const code = await page.expect("#code pre", "def ");
  await page.click("#copy");
  await page.expect("#toast", "Code copied");
  assert.equal(await page.clipboard(), code);

  const before = await snapshot(page);
  await page.reload();
  await page.expect("#code pre", "def ");
  assert.deepEqual(await snapshot(page), before);
}

/** Returns what the controls hold and what the panels show. @param {Page} page */
async function snapshot(page) {
  await page.settle();
  return page.texts("#rules, #sequence, #position, #wrap, #language, #laws, #table, #play, #code");
}

/** Returns about 100 kB of comments that no packing can shrink by much. */
function longComments() {
  const line = (/** @type {number} */ i) => `# é&=+% ${createHash("sha512").update(String(i)).digest("base64")}\n`;
  return Array.from({ length: 1000 }, (_, i) => line(i)).join("");
}

/** @param {Page} page @param {BrowserName} browser */
async function longLink(page, browser) {
  const turns = 150;
  const rules = longComments() + subtraction;
  const sequence = "1000000 1000001 1000000 1000001 1000002 1000003 1000002 ".repeat(300);
  await page.open({ rules: subtraction, position: "10^18", moves: "ytake 1\netake 4\n".repeat(turns).trim() });
  await page.expect("#play .history", "Engine");
  await page.fill("#rules", rules);
  await page.click("#mode-sequence");
  await page.fill("#sequence", sequence);
  await page.click("#share");
  await page.expect("#toast", "Link copied");
  const link = await page.clipboard();

  /** @param {Page} page */
  const expectAll = async (page) => {
    await page.expect("#laws .law.checked", "period 7");
    assert.ok((await page.expect("#sequence")) === sequence, "the paste has changed");
    await page.click("#mode-rules");
    await page.expect("#laws .law.proved", "7");
    await page.expect("#play", String(10n ** 18n - 5n * BigInt(turns)));
    assert.ok((await page.expect("#rules")) === rules, "the rules have changed");
  };
  await withPage(browser, page.server, async (friend) => {
    await friend.open(link);
    await expectAll(friend);
  });
  await page.reload();
  await expectAll(page);
}

/** @param {Page} page */
async function oldLink(page) {
  await page.open(page.server.url + releasedLink);
  await page.expect("#laws .law.proved", "12");
  await page.expect("#cell", "The value is 6");
  await page.expect("#play", "The value is 2"); // of the heaps 1, 12 and 30
  await page.expect("#code pre", "def ");
  assert.equal((await page.texts("#play .history li")).length, 4);
  const saved = new URLSearchParams(releasedLink.slice(1));
  for (const key of ["rules", "sequence", "of", "ranges", "wrap", "breakAt", "position", "language"]) {
    assert.equal(await page.expect(`#${key}`), saved.get(key), key);
  }
}

const settings = /** @type {const} */ ([
  { name: "grundy serve in Chromium", browser: "chromium", Server: Serve },
  { name: "the site in Chromium", browser: "chromium", Server: Host },
  { name: "the site in Firefox", browser: "firefox", Server: Host },
]);

for (const { name, browser, Server } of settings) {
  storyIn(browser, new Server(), `${name}: typed rules lead to copied code, and survive a reload`, rulesToCode);
  storyIn(browser, new Server(), `${name}: a long link opens whole for anyone`, (page) => longLink(page, browser));
  storyIn(browser, new Server(), `${name}: a link from the first release opens whole`, oldLink);
}
