// Stories of the table and its picture.

import assert from "node:assert/strict";
import { story } from "./harness/story.js";

/** @import {Page} from "./harness/page.js" */

const subtraction = "def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]\n";
const wythoff = `def domain(a, b):
    return 0 <= a <= b
def moves(a, b):
    straight = [(k, b) for k in range(a)] + [(min(a, k), max(a, k)) for k in range(b)]
    return straight + [(a - k, b - k) for k in range(1, a + 1)]
`;
const scored = "def moves(a: list[int]):\n    return [gain(a[0], a[1:])] if a else []\n";
const flips = `def moves(s: str):
    return [s[:i] + "-" + s[i + 1:] for i in range(len(s)) if s[i] == "+"]
`;
const race = `def moves(n):
    return DRAW if n == 5 else [n - k for k in (1, 4) if k <= n]
`;

/** Returns the labels of the picture that touch another, or stick out of it. @param {Page} page */
function crowdedLabels(page) {
  return page.tab.evaluate(() => {
    const panel = /** @type {Element} */ (document.querySelector("#picture")).getBoundingClientRect();
    const labels = [...document.querySelectorAll("#picture text")];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    /** @param {DOMRect} a @param {DOMRect} b */
    const touch = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isBad = (/** @type {DOMRect} */ a) =>
      a.left < panel.left - 1 || a.right > panel.right + 1 || boxes.some((b) => touch(a, b));
    return labels.filter((_, i) => isBad(boxes[i])).map((label) => label.textContent);
  });
}

story("a game of strings shows its small cases, and its losses at a click", async (page) => {
  await page.open({ rules: flips });
  await page.expect("#table .group", "Length 2 4 cases, 2 losses");
  await page.expectNone("#ranges-label:not([hidden])");
  await page.click('.case[title="+-++"]');
  await page.expect("#cell .winning", "+--+");
  await page.look("table-strings");

  await page.click("#only");
  await page.expectNone(".case .entry:not(.loss)");
  await page.fill("#length", "5");
  await page.reload();
  await page.expect("#table .group", "Length 5");
  assert.equal((await page.texts("#table .group")).length, 1);
  await page.expectNone(".case .entry:not(.loss)");
});

story("leads and draws are told from losses", async (page) => {
  await page.open({ rules: scored });
  await page.expect('.case[title="(1,1)"] .draw', "0");
  await page.expect('.case[title="(0,2,0)"] .loss', "-2");
  await page.expect("#picture .legend", "0 (draw)");
  assert.deepEqual(await page.texts("#of option:not([hidden])"), ["value", "outcome"]);
  await page.look("table-leads");

  await page.fill("#rules", race);
  await page.expect('td[title="5"].draw', "D");
  await page.expect('td[title="0"].loss', "L");
  await page.fill("#breakAt", "7");
  await page.expect("#table", "No entry is 7");
  await page.fill("#breakAt", "l");
  await page.expect("#table tbody tr:nth-child(2) th", "2");
  await page.look("table-draws");
});

story("a grid says what it shows, and keeps the focused cell in view", async (page) => {
  await page.open({ rules: wythoff, of: "take" });
  await page.expect("#table", "takes from a, the first coordinate");
  await page.look("table-takes");
  await page.fill("#of", "outcome");
  await page.fill("#ranges", "0 .. 49, 0 .. 49");
  await page.expect('td[title="49,49"]');
  assert.deepEqual(await page.texts("#picture .key"), ["loss", "win", "outside the domain"]);
  await page.look("table-outcomes");

  await page.click('td[title="49,49"]');
  await page.press(...Array(25).fill("ArrowUp"), ...Array(25).fill("ArrowLeft"));
  const uppermost = await page.tab.evaluate(() => {
    const { left, top } = /** @type {Element} */ (document.activeElement).getBoundingClientRect();
    return document.elementFromPoint(left + 2, top + 2)?.getAttribute("title");
  });
  assert.equal(uppermost, "24,24");
});

story("far ranges and large terms have readable axes", async (page) => {
  await page.open({ rules: subtraction });
  await page.tab.setViewport({ width: 380, height: 800 });
  for (const [ranges, title] of [["10^6-50..10^6+50", "n, from 10^6"], ["10^18..10^18+99", "n, from 10^18"]]) {
    await page.fill("#ranges", ranges);
    await page.expect("#picture text", title);
    assert.deepEqual(await crowdedLabels(page), []);
  }
  await page.look("table-far");

  const terms = Array.from({ length: 40 }, (_, i) => 10n ** 18n + BigInt(i % 7));
  await page.open({ mode: "sequence", sequence: terms.join(" ") });
  await page.expect("#table", "The pasted terms");
  await page.expect("#picture text", "term, from 10^18");
  await page.expect("#picture text", "+6");
  assert.deepEqual(await crowdedLabels(page), []);
});

story("a range is asked about once it is typed, and a late fault keeps its mark", async (page) => {
  await page.open({ rules: subtraction });
  await page.expect("#table td");
  /** @type {string[]} */
  const asked = [];
  page.tab.on("request", (request) => request.url().endsWith("/table") && asked.push(request.url()));
  await page.tab.evaluate("window.setTimeout = () => 0"); // so that no slow keystroke counts as a pause
  await page.type("#ranges", "3..20\n");
  await page.expect("#table tbody th", "19");
  assert.equal(asked.length, 1);

  await page.open({ rules: "def moves(n):\n    return [n - 1 + 0 // (130 - n)] if n else []\n" });
  await page.expect("#highlight .faulty", "130 - n");
  await page.fill("#of", "outcome");
  await page.expect("#table td", "W");
  await page.expect("#highlight .faulty", "130 - n");
});
