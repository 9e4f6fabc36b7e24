// Stories of laws, problem files, pastes and code.

import assert from "node:assert/strict";
import { story } from "./harness/story.js";

const subtraction = "def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]\n";
const squares = "def moves(n):\n    return [n - k * k for k in range(1, isqrt(n) + 1)]\n";
const main = "def main():\n    for word in input().split():\n        print(wins(int(word)))\n";

story("the strategy follows the proof, and stale code cannot be copied", async (page) => {
  await page.open({ rules: subtraction });
  await page.expect("#laws .strategy.proved", "From a win");
  await page.expect("#copy:enabled");
  await page.look("strategy");
  const isDisabled = await page.tab.evaluate(() => {
    const rules = /** @type {HTMLTextAreaElement} */ (document.querySelector("#rules"));
    rules.value = rules.value.replace("3, 4", "2");
    rules.dispatchEvent(new Event("input", { bubbles: true }));
    return document.querySelector("#copy")?.matches(":disabled");
  });
  assert.ok(isDisabled);
  await page.expect("#code pre", "n % 3");
  await page.expect("#copy:enabled");
  await page.expect("#problem-panel[hidden]");
});

story("a problem file runs on its sample, and gives a submission", async (page) => {
  await page.open({ rules: subtraction });
  await page.example("Division Game");
  await page.expect("#output pre", "Case #1: NO\nCase #2: YES");
  await page.expect("#code", "value: by a proved law");
  await page.click("#copy");
  await page.expect("#toast", "Code copied");
  assert.match(await page.clipboard(), /^\/\/.*Case #/s);
  await page.look("problem");

  await page.fill("#input", "1\n1 2\n4 six\n");
  await page.expect("#output .problem", "line 3 of the input");
  await page.expect(".line.faulty", "total ^=");
  await page.fill("#input", "1\n1 2\n4 6\n");
  await page.expectNone(".line.faulty");
  await page.fill("#language", "java");
  await page.expect("#code .caution", "the law alone");
});

story("a problem with no law has its output and a submission that searches", async (page) => {
  await page.open({ rules: squares + main, input: "2 3", language: "python" });
  await page.expect("#output pre", "False\nTrue");
  await page.expect("#code pre", "def main");
  await page.expect("#code", "search");
  await page.expect("#copy:enabled");
});

story("a pasted grid gives a law, an entry and code", async (page) => {
  const side = [0, 1, 2, 3, 4, 5, 6, 7];
  const sequence = side.map((a) => side.map((b) => a ^ b).join(" ")).join("\n");
  await page.open({ mode: "sequence", sequence });
  await page.expect("#laws", "Layout");
  await page.fill("#form", "grid");
  await page.expect("#laws .law.checked", "a ^ b");
  await page.expect('#table td[title="3,5"]', "6");
  await page.fill("#at", "10^18,5");
  await page.expect("#laws .prediction", "1000000000000000005");
  await page.fill("#language", "python");
  await page.expect("#code pre", "# A GUESS");
  await page.look("pasted-grid");
});

story("a long sequence says that its view is cut, and takes a first index", async (page) => {
  await page.open({ mode: "sequence" });
  await page.fill("#sequence", "W W W L ".repeat(5000));
  await page.expect("#table", /20,?000/);
  await page.fill("#first", "1");
  await page.expect("#laws .law", "n % 4 == 0");
});

story("a loop that forgets its step is marked", async (page) => {
  const rules = "def moves(n):\n    out, k = [], 1\n    while k <= n:\n        out.append(n - k)\n    return out\n";
  await page.open({ rules });
  await page.expect(".line.faulty", "while k <= n:");
  await page.expect("#rules-problem", "never ends");
});
