// What the static site promises beyond "grundy serve".

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { site } from "./harness/build.js";
import { Host } from "./harness/host.js";
import { Serve } from "./harness/serve.js";
import { storyIn } from "./harness/story.js";

/** @import {Page} from "./harness/page.js" */

const sizeLimit = 8_000_000; // bytes, gzipped

/** Returns rules whose values have period takes+1. @param {number} takes */
function takeUpTo(takes) {
  return `def moves(n):\n    return [n-k for k in range(1, ${takes + 1}) if k <= n]\n`;
}

/** Returns the path of each file within the site. */
async function siteFiles() {
  const directory = await site();
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => path.relative(directory, path.join(file.parentPath, file.name)));
}

/** Waits until the site is stored for use offline. @param {Page} page */
async function stored(page) {
  await page.until("the service worker", () => page.tab.evaluate(() => Boolean(navigator.serviceWorker.controller)));
}

test("the site is at most 8 MB gzipped", async (t) => {
  let size = 0;
  for (const name of await siteFiles()) {
    size += gzipSync(await readFile(path.join(await site(), name))).length;
  }
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= sizeLimit, `it is ${size} bytes`);
});

/** @param {Page<Host>} page */
async function firstVisitThenOffline(page) {
  const release = page.server.holdEngine();
  await page.open({ rules: takeUpTo(10) });
  await page.expect("#engine", "Loading");
  await page.until("the bar to move", () => page.tab.$eval("#engine progress", (bar) => bar.value > 0));
  await page.fill("#rules", "");
  await page.type("#rules", takeUpTo(12).replace("    ", "")); // the editor indents
  await page.expect("#highlight", "range(1, 13)");
  assert.ok(await page.tab.$eval("#engine progress", (bar) => bar.value < bar.max));
  release();
  await page.expect("#laws .law.proved", "13");
  await page.expectNone("#engine progress");

  await stored(page);
  await page.server.stop();
  await page.reload();
  await page.expect("#laws .law.proved", "13");
  await page.example("Wythoff's game");
  await page.expect("#table td[title='3,5']");
  await page.open({ rules: takeUpTo(16) });
  await page.expect("#laws .law.proved", "17");
}

const runaways = [
  { message: /loop/, body: "k = 1\n    while k <= n:\n        pass" },
  { message: /base case/, body: "return moves(n + 1)" },
  { message: /memory limit/, body: "kept = []\n    while n != -1:\n        kept.append([len(kept)] * 1000000)" },
];

/** @param {Page} page */
async function runawaysThenGoodRules(page) {
  await page.open({ rules: "" });
  for (const { message, body } of runaways) {
    await page.fill("#rules", `def moves(n):\n    ${body}\n    return []\n`);
    await page.expect("#rules-problem, #table", message);
  }
  await page.fill("#rules", "");
  await page.type("#rules", takeUpTo(12).replace("    ", ""));
  await page.expect("#laws .law.proved", "13");
}

for (const browser of /** @type {const} */ (["chromium", "firefox"])) {
  const name = `the site in ${browser}`;
  storyIn(browser, new Host(), `${name}: the editor works during the download, and all offline`, firstVisitThenOffline);
  storyIn(browser, new Host(), `${name}: a runaway shows a message, and good rules then work`, runawaysThenGoodRules);
}

storyIn("chromium", new Host(), "the site asks only for its own files, and never sends the rules", async (page) => {
  const secret = "confidential";
  /** @type {string[]} */
  const addresses = [];
  page.tab.on("request", (request) => addresses.push(request.url())); // the engine's worker included
  await page.open({ rules: `# ${secret}\n${takeUpTo(3)}`, position: "10^9" });
  await page.expect("#code pre");
  await stored(page);
  await page.reload();
  await page.expect("#code pre");

  const target = await page.tab.browserContext().waitForTarget((each) => each.type() === "service_worker");
  const serviceWorker = await target.worker();
  assert.ok(serviceWorker);
  addresses.push(...(await serviceWorker.evaluate(() => performance.getEntriesByType("resource").map((e) => e.name))));

  const { url, requests } = page.server;
  const own = ["", ...(await siteFiles())].map((name) => new URL(name, url).href);
  for (const address of addresses) assert.ok(own.includes(address.split("#")[0]), `it asked for ${address}`);
  assert.ok(requests.length > 0);
  for (const request of requests) {
    assert.equal(request.method, "GET");
    assert.ok(own.includes(new URL(request.url ?? "", url).href), `it asked for ${request.url}`);
    assert.doesNotMatch(request.rawHeaders.join("\n"), new RegExp(secret));
  }
});

/** Asks the page's own engine for laws, and returns the body of the reply. @param {Page} page @param {string} rules */
function lawsInPage(page, rules) {
  return page.tab.evaluate(async (rules) => {
    const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
    const { post } = await import(new URL("transport.js", main.src).href);
    const reply = await post("laws", { rules }, new AbortController().signal);
    return reply.body;
  }, rules);
}

/** Asks "grundy serve" likewise. @param {Serve} server @param {string} rules */
async function lawsOfBinary(server, rules) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${server.url}api/laws`, { method: "POST", headers, body: JSON.stringify({ rules }) });
  return response.json();
}

// This example has no law to compare, and the search for one takes most of the site's time limit.
const lawless = "Subtract a square";

storyIn("chromium", new Host(), "the site gives the examples the laws that the binary gives", async (page) => {
  const binary = new Serve();
  await binary.start();
  try {
    await page.open({ rules: "" });
    const examples = await (await fetch(`${binary.url}api/examples`)).json();
    assert.ok(examples.length > 0);
    for (const { title, rules } of examples) {
      if (title === lawless) continue;
      const [got, wanted] = await Promise.all([lawsInPage(page, rules), lawsOfBinary(binary, rules)]);
      assert.ok(wanted.length > 0, `${title} has no law`);
      assert.deepEqual(got, wanted, title);
    }
  } finally {
    await binary.stop();
  }
});
