// Stories of the editor, the menu of examples, links, and a server that comes and goes.

import assert from "node:assert/strict";
import { phone } from "./harness/page.js";
import { story } from "./harness/story.js";

const subtraction = "def moves(n):\n    return [n-k for k in (1,3,4) if k <= n]\n";

story("three functions typed in a row do not nest", async (page) => {
  await page.open({ rules: "" });
  await page.type("#rules", "def domain(n):\nreturn n >= 2\ndef start(n):\nreturn (n,\nn - 1)\n");
  await page.type("#rules", "def moves(n, most):\nif n == 0:  # over (really\nreturn []\nx = 1\n");
  await page.press("Backspace");
  await page.type("#rules", "y");
  const lines = [
    "def domain(n):",
    "    return n >= 2",
    "def start(n):",
    "    return (n,",
    "        n - 1)",
    "def moves(n, most):",
    "    if n == 0:  # over (really",
    "        return []",
    "    x = 1",
    "y",
  ];
  assert.equal(await page.expect("#rules"), lines.join("\n"));
});

story("an example can be undone, and the menu names only what the editor holds", async (page) => {
  await page.open({ rules: subtraction, position: "9" });
  await page.example("Kayles");
  await page.expect("#rules", "Kayles");
  await page.click("#examples-note button", "Undo");
  await page.expect("#rules", subtraction);
  await page.expect("#position", "9");
  await page.expect("#examples", /^$/);

  await page.example("Kayles");
  await page.expect("#rules", "Kayles");
  await page.press("Control+z");
  assert.equal(await page.expect("#rules", "(1,3,4)"), subtraction);
  await page.expect("#examples", /^$/);

  await page.example("Kayles");
  await page.expect("#rules", "Kayles");
  await page.example("Fibonacci Nim");
  await page.expect("#rules", "Fibonacci");
  await page.tab.evaluate(() => history.back());
  await page.expect("#examples", "Kayles");
});

story("the page recovers when the server is back", async (page) => {
  await page.open({ rules: "" });
  await page.settle();
  await page.server.stop();
  await page.fill("#rules", subtraction);
  await page.expect("#laws", "does not answer");
  await page.server.start();
  await page.expect("#laws .law.proved", "period 7");
  await page.expect("#table td");
  await page.expect("#code pre", "main");
});

story("examples that do not load give a message, and come later", async (page) => {
  const mend = await page.failRoute("api/examples", 500);
  await page.open();
  await page.expect("#examples-note", "did not load");
  mend();
  await page.expect("#laws .law.proved", "Fibonacci");
  await page.expectNone("#examples-note *");
});

story("a link that was cut short says so", async (page) => {
  const rules = subtraction + Array.from({ length: 500 }, (_, i) => `# ${i}\n`).join("");
  await page.open({ rules });
  await page.click("#share");
  await page.expect("#toast", "Link copied");
  const link = await page.clipboard();
  assert.ok(link.length < rules.length, "a long link is packed");
  await page.open(link.slice(0, -20));
  await page.expect("#link-problem", "damaged");
  await page.open(link);
  assert.equal(await page.expect("#rules", "499"), rules);
});

story("on a phone the panels stand in the order that Tab visits them", async (page) => {
  await page.tab.setViewport(phone);
  await page.open({ rules: subtraction });
  await page.expect("#code pre");
  const tops = await page.tab.$$eval("section:not([hidden])", (panels) =>
    panels.map((panel) => panel.getBoundingClientRect().top),
  );
  assert.deepEqual(tops, tops.toSorted((a, b) => a - b));
});
