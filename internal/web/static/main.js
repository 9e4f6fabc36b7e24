// Joins the state to the panels.

import { abandonAll } from "./api.js";
import { showCell } from "./cell.js";
import { bind, control, fillControls } from "./controls.js";
import { copy, find, notice, toast } from "./dom.js";
import { highlight } from "./editor.js";
import { loadExamples, nameExample, onExample } from "./examples.js";
import { showGuess } from "./guess.js";
import { showLaws } from "./laws.js";
import { showGame } from "./play.js";
import { link, opened, restore, state, update } from "./state.js";
import { showTable } from "./table-panel.js";

const typingPause = 300; // milliseconds
let timer = 0;

function showAll() {
  clearTimeout(timer);
  abandonAll(false);
  if (state.mode === "sequence") return showGuess();
  showTable();
  showCell();
  showLaws();
  showGame();
}

function showAllSoon() {
  clearTimeout(timer);
  abandonAll(true);
  timer = setTimeout(showAll, typingPause);
}

/** Sets every control from the state, and shows all that follows. */
function load() {
  fillControls();
  find(state.mode === "sequence" ? "mode-sequence" : "mode-rules", HTMLInputElement).checked = true;
  document.body.classList.toggle("sequence-mode", state.mode === "sequence");
  highlight();
  nameExample();
  showAll();
}

/** Shows the state that the fragment of an address holds. @param {string} fragment */
async function open(fragment) {
  const problemView = find("link-problem", HTMLElement);
  problemView.replaceChildren();
  try {
    await restore(fragment);
  } catch {
    problemView.replaceChildren(notice({ message: "this link is damaged; perhaps only part of it was copied" }));
  }
  load();
}

async function share() {
  const address = await link();
  if (address) copy(address, "Link");
  else toast("This is too much text for a link");
}

bind("rules", () => {
  update({ cell: "" });
  highlight();
  nameExample();
  showAllSoon();
});
bind("sequence", showAllSoon);
for (const mode of ["rules", "sequence"]) {
  control(`mode-${mode}`).addEventListener("change", () => {
    update({ mode });
    load();
  });
}
onExample(load);
find("share", HTMLButtonElement).addEventListener("click", share);
addEventListener("popstate", () => open(location.hash.slice(1)));

const fragment = opened();
if (fragment) await open(fragment);
const first = await loadExamples();
if (!fragment && !state.rules) {
  update({ rules: first.rules });
  load();
}
