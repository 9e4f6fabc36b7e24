// Stories of asking and playing.

/** @import {Page} from "./harness/page.js" */
import assert from "node:assert/strict";
import { phone } from "./harness/page.js";
import { story } from "./harness/story.js";

const pluses = 'def moves(s): return [s[:i] + "--" + s[i+2:] for i in range(len(s) - 1) if s[i:i+2] == "++"]\n';
const kayles = "def moves(n):\n    return [split(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]\n";
const squares = "def moves(n):\n    return [n - k * k for k in range(1, isqrt(n) + 1)]\n";
const coins = "def moves(a: list[int]):\n    return [gain(a[0], a[1:]), gain(a[-1], a[:-1])] if a else []\n";

/** @param {string} takes */
function subtraction(takes) {
  return `def domain(n):\n    return n > 0\ndef moves(n):\n    return [n - k for k in (${takes}) if k <= n]\n`;
}

/** Spares a story the wait for laws that are slow to find. @param {Page} page */
async function skipLaws(page) {
  for (const call of ["laws", "early-laws", "emit"]) await page.failRoute(`api/${call}`, 503);
}

/** Waits until so many moves stand. @param {Page} page @param {number} count */
async function expectMoves(page, count) {
  await page.until(`${count} moves`, async () => {
    const [history] = await page.texts("#play .history");
    return history !== undefined && (await page.texts("#play .history li")).length === count;
  });
}

/** @param {Page} page @param {string} selector */
async function expectInView(page, selector) {
  const isInView = () =>
    page.tab.$eval(selector, (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  await page.until(`${selector} to be in view`, isInView);
}

story("a board of pluses is played by a click, and a reload keeps the game and unsent text", async (page) => {
  await skipLaws(page);
  await page.open({ rules: pluses, position: "++++++++++" });
  await page.click("#play .move", "move to ++--++++++");
  await expectMoves(page, 2);
  await page.type("#move", "to --");
  await page.type("#position", "-");
  const asking = await page.expect("#position");
  await page.reload();
  await page.expect("#play .history", "You: move to ++--++++++");
  assert.equal(await page.expect("#move"), "to --");
  assert.equal(await page.expect("#position"), asking);
});

story("a sum has labelled parts and no empty heaps, and its answer comes into view", async (page) => {
  await page.tab.setViewport({ width: 1280, height: 800 });
  await page.open({ rules: kayles });
  await page.expect("#laws .law");
  await page.type("#position", "7 12+30\n");
  await page.expect("#play .part", "part 3: 30");
  await expectInView(page, "#play .verdict");
  await page.type("#move", "1: take 1\n");
  await expectMoves(page, 2);
  assert.ok(!(await page.texts("#play .part code")).includes("0"));
  await page.look("play-sum");
  await page.fill("#position", "5000");
  await page.click("#ask button");
  await page.expect("#play .hint", /Winning moves \(100 of|there may be more/);
  await page.expect("#play .hint", "some of which may also win");
});

story("a double click is one turn, and Undo and Redo are one step each", async (page) => {
  await page.open({ rules: subtraction("1, 2"), position: "40" });
  await page.expect("#play .move");
  await page.settle();
  await page.tab.hover("#play .move");
  await page.tab.mouse.down({ clickCount: 1 });
  await page.tab.mouse.up({ clickCount: 1 });
  await expectMoves(page, 2);
  await page.tab.hover("#play .move");
  await page.tab.mouse.down({ clickCount: 2 });
  await page.tab.mouse.up({ clickCount: 2 });
  for (const [button, count] of /** @type {const} */ ([
    ["#reply", 3],
    ["#reply", 4],
    ["#undo", 3],
    ["#undo", 2],
    ["#undo", 0],
    ["#redo", 2],
  ])) {
    await page.click(button);
    await expectMoves(page, count);
  }
  await page.reload();
  await page.click("#redo:enabled");
  await expectMoves(page, 3);

  const mend = await page.failRoute("api/turn");
  await page.click("#undo");
  await page.expect("#move-problem", "does not answer");
  await expectMoves(page, 3);
  mend();
  await expectMoves(page, 2);
});

story("a game outlasts broken rules and a move that is briefly illegal", async (page) => {
  await page.open({ rules: subtraction("1, 2, 3"), position: "40", moves: "ytake 1\netake 2\nytake 3\netake 1" });
  await expectMoves(page, 4);
  await page.fill("#rules", subtraction("1, 2, 3 +"));
  await page.expect("#move-problem", "Error");
  await expectMoves(page, 4);
  await page.fill("#rules", subtraction("1, 2"));
  await page.expect("#move-problem", 'move 3, "take 3"');
  await expectMoves(page, 2);
  await page.look("play-illegal");
  await page.fill("#rules", subtraction("1, 2,  3"));
  await expectMoves(page, 4);
});

story("a cell outside the domain gets a note, which comes into view on a phone", async (page) => {
  await page.tab.setViewport(phone);
  await page.open({ rules: subtraction("1, 2"), wrap: "4" });
  await page.click('td[title="0"]');
  await page.expect("#cell .note", "outside the game's domain");
  await expectInView(page, "#cell .note");
});

story("moves are offered while best play is still being sought", async (page) => {
  await skipLaws(page);
  await page.open({ rules: squares, position: "10^15" });
  await page.expect("#play", "seeking best play");
  await page.expect("#play .move", "take 4");
  await page.expectNone("#play .winning");
});

story("a scored game of lists shows the points, the running score and the result", async (page) => {
  await skipLaws(page);
  await page.open({ rules: coins });
  await page.until("an example", () => page.tab.$('#position[placeholder^="a, such as"]'));
  await page.type("#position", "3 9 1 2\n");
  await page.expect("#play .verdict", "the first player wins by 7");
  await page.click("#play .winning", "scoring 2");
  await page.expect("#play .status", "You lead by 1");
  await page.look("play-scored");
  await page.click("#play .winning", "scoring 9");
  await page.expect("#play .verdict", "You win by 7");
});
