// Stories that cross the panels. To run one file alone:
//
//	SCREENSHOTS=/tmp/shots node --test workbench.test.js

import { story } from "./harness/story.js";

const subtraction = "def moves(n):\n    return [n-k for k in (1,3,4) if k <= n]\n";

story("a first visit shows a game that can be played from a huge position", async (page) => {
  await page.open();
  await page.expect("#laws .law.proved", "Fibonacci");
  await page.type("#position", "10^15\n");
  await page.click("#play .winning", "take 3");
  await page.expect("#play .history", "Engine");
  await page.type("#move", "take 1000\n");
  await page.expect("#move-problem", "Error");
  await page.fill("#breakAt", "0");
  await page.click('td[title="12"]');
  await page.expect("#cell .winning", "take 1");
  await page.expect("#code pre", "main");
  await page.look("first-visit");

  await page.reload();
  await page.expect("#play .history", "take 3");
  await page.expect("#cell .winning", "take 1");
});

story("a reload keeps a change that has not yet reached the address", async (page) => {
  await page.open({ rules: subtraction });
  await page.expect("#table td");
  await page.tab.evaluate("window.setTimeout = () => 0");
  await page.fill("#wrap", "9");
  await page.fill("#wrap", "11");
  await page.reload();
  await page.expect("#table thead th:last-child", "+10");
  await page.until("the address to catch up", () => page.tab.evaluate(() => location.hash.includes("wrap=11")));
});

story("markup in a message stays text", async (page) => {
  await page.open({ rules: "def moves(n):\n    fail('<b>markup</b>')\n" });
  await page.expect("#rules-problem", "<b>markup</b>");
  await page.expect(".line.faulty", "fail('<b>markup</b>')");
});

story("a game of two coordinates gets a grid and a heat map", async (page) => {
  await page.open({ rules: "" });
  await page.example("Wythoff's game");
  await page.expect("#picture svg, #picture canvas");
  await page.click('td[title="3,4"]');
  await page.expect("#cell", "the first player wins");
  await page.press("ArrowRight", "Enter");
  await page.expect("#cell", "the second player wins");
  await page.look("two-coordinates");
});

story("a pasted sequence gets a law that is not called proved", async (page) => {
  await page.open({ rules: "" });
  await page.click("#mode-sequence");
  await page.fill("#sequence", "0 1 0 1 2 3 2 ".repeat(8));
  await page.expect("#laws .law.checked", "not proved");
  await page.expect("#laws", "period 7");
  await page.look("sequence");
});

story("a question fails with a message while its route or the server is down", async (page) => {
  const mend = await page.failRoute("api/laws");
  await page.open({ rules: subtraction });
  await page.expect("#laws", "does not answer");
  mend();
  await page.server.stop();
  await page.type("#position", "7\n");
  await page.expect("#play-panel", "does not answer");
  await page.server.start();
  await page.reload();
  await page.expect("#laws .law.proved", "7");
});
