// The engine of the static site, when things go wrong: runaways, crashes, poor hosts and new releases.

import assert from "node:assert/strict";
import { Host, siteFile } from "./harness/host.js";
import { storyIn } from "./harness/story.js";

/** @import {Page} from "./harness/page.js" */

const quick = "def moves(n):\n    return [n - k for k in (1, 2) if k <= n]\n";
const endless = "def moves(n):\n    k = 0\n    while k != -1:\n        k += 1\n    return []\n";
const growing = `def moves(n):
    kept = [""]
    while len(kept[-1]) != 1:
        kept.append("x" * 10**7 + str(n))
    return []
`;
const quiet = { mode: "sequence" }; // a state in which the page gives the engine no work of its own

/** @param {string} title @param {(page: Page<Host>) => Promise<void>} steps */
function story(title, steps) {
  storyIn("chromium", new Host(), title, steps);
}

/**
 * Asks the page's own engine for a table, and returns the reply as text.
 * @param {Page} page @param {string} rules @param {number} [abandonAfter] milliseconds
 */
function askTable(page, rules, abandonAfter) {
  return page.tab.evaluate(
    async (rules, abandonAfter) => {
      const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
      const { post } = await import(new URL("transport.js", main.src).href);
      const signal = abandonAfter ? AbortSignal.timeout(abandonAfter) : new AbortController().signal;
      return JSON.stringify(await post("table", { rules }, signal));
    },
    rules,
    abandonAfter,
  );
}

/** Checks that the engine answers, and returns its worker. @param {Page} page */
async function expectAnswer(page) {
  assert.match(await askTable(page, quick), /"ok":true/);
  await page.until("one worker", () => page.tab.workers().length === 1);
  return page.tab.workers()[0];
}

story("a runaway costs a message, and the same worker goes on", async (page) => {
  await page.open(quiet);
  const worker = await expectAnswer(page);
  assert.match(await askTable(page, growing), /memory limit of 512 MiB/);
  const recursive = "def f(n):\n    return sum(f(n + 1) for i in [1])\ndef moves(n):\n    return [f(n)]\n";
  assert.match(await askTable(page, recursive), /lack a base case/);

  // The engine finishes every call, even an abandoned one, once its work has stopped.
  await worker.evaluate(() => {
    const finish = Reflect.get(globalThis, "finishCall");
    Reflect.set(globalThis, "finishCall", (/** @type {unknown[]} */ ...reply) => {
      Reflect.set(globalThis, "lastReply", reply.join());
      finish(...reply);
    });
  });
  await askTable(page, endless, 100);
  const lastReply = () => worker.evaluate(() => Reflect.get(globalThis, "lastReply"));
  assert.match(await page.until("the stale work to stop", lastReply), /interrupted/);
  assert.equal(await expectAnswer(page), worker);
});

story("a worker that crashes or falls silent is replaced", async (page) => {
  await page.open(quiet);
  const first = await expectAnswer(page);
  await first.evaluate(() => Reflect.set(globalThis, "startCall", () => new Array(-1)));
  assert.match(await askTable(page, quick), /the engine crashed, and was restarted/);

  const second = await expectAnswer(page);
  await second.evaluate(() =>
    Reflect.set(globalThis, "startCall", () => {
      for (;;);
    }),
  );
  await askTable(page, quick, 100);
  assert.notEqual(await expectAnswer(page), second);
  const downloads = page.server.requests.filter(({ url }) => url?.includes(".wasm"));
  assert.ok(downloads.length <= 2, "only the page and the service worker fetch the engine");
});

story("a failed download is reported and tried again, from a host that unpacks it", async (page) => {
  const host = page.server;
  host.file = async (name) => (name.includes(".wasm") ? undefined : siteFile(name));
  await page.open({ rules: quick });
  await page.expect("#engine .problem", "status 404");
  await page.expect("#engine button", "Try again");
  await page.look("engine-failed");
  host.file = (name) => siteFile(name.includes(".wasm") ? "index.html" : name);
  await page.expect("#engine .problem", "another file");

  host.file = siteFile;
  host.unpacks = true;
  await page.expect("#laws .law.proved");
  await page.expectNone("#engine *");
});

story("a browser without WebAssembly is told so", async (page) => {
  await page.tab.evaluateOnNewDocument(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.open({ rules: quick });
  await page.expect("#engine .problem", "WebAssembly is missing");
});

story("the site works without service workers", async (page) => {
  await page.tab.evaluateOnNewDocument(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  await page.open({ rules: quick });
  await page.expect("#laws .law.proved");
});

story("a new release shows at once, and deletes no cache but that of the old one", async (page) => {
  const host = page.server;
  const old = String(await siteFile("index.html")).match(/"(\w+)\/main\.js"/)?.[1] ?? "";
  const fresh = "0".repeat(old.length);
  const cacheNames = () => page.tab.evaluate(() => caches.keys());

  host.file = (name) => siteFile(name.replace(/^copy\//, ""));
  for (const url of [`${host.url}copy/`, host.url]) {
    await page.open(`${url}#mode=sequence`);
    await page.until("the service worker", () => page.tab.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  }

  host.file = async (name) => {
    const content = name.startsWith(old) ? undefined : await siteFile(name.replace(fresh, old));
    return content && !name.includes("/") ? Buffer.from(String(content).replaceAll(old, fresh)) : content;
  };
  await page.reload();
  assert.ok(await page.tab.$(`script[src^="${fresh}"]`));
  await page.until("the new release to be kept", () =>
    page.tab.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)),
  );
  await page.open(`${host.url}copy/#mode=sequence`); // which leaves the old release with no tab
  await page.until("the old release to go", async () => (await cacheNames()).length === 2);
  assert.deepEqual(await cacheNames(), [`grundy ${host.url}copy/ ${old}/`, `grundy ${host.url} ${fresh}/`]);

  await host.stop();
  await page.open({ rules: quick });
  await page.expect("#laws .law.proved");
});
