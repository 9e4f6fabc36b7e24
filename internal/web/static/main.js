// Joins the state to the panels.

import { abandonAll, examples } from "./api.js";
import { bind, control, fillControls } from "./controls.js";
import { copy, find } from "./dom.js";
import { highlight } from "./editor.js";
import { showGuess } from "./guess.js";
import { showLaws } from "./laws.js";
import { showCell, showGame } from "./play.js";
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
  showAll();
}

bind("rules", () => {
  update({ cell: "" });
  highlight();
  showAllSoon();
});
bind("sequence", showAllSoon);
for (const mode of ["rules", "sequence"]) {
  control(`mode-${mode}`).addEventListener("change", () => {
    update({ mode });
    load();
  });
}
find("share", HTMLButtonElement).addEventListener("click", () => copy(link(), "Link"));
addEventListener("popstate", () => {
  restore();
  load();
});

const menu = find("examples", HTMLSelectElement);
const starters = await examples();
menu.append(...starters.map(({ title, rules }) => new Option(title, rules)));
menu.addEventListener("change", () => {
  if (!menu.value) return;
  history.pushState(null, "", link()); // so that Back returns to the user's own rules
  update({ rules: menu.value, of: "", ranges: "", breakAt: "", cell: "", position: "", moves: "" });
  load();
});
control("rules").addEventListener("input", () => (menu.value = ""));

const address = opened();
restore(address);
if (!new URL(address).hash) update({ rules: starters[0].rules });
load();
