// The verdict and the moves of the cell that is chosen in the table.

/** @import {Play} from "./position.js" */
import { Channel } from "./api.js";
import { find, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { drawPosition, reveal } from "./position.js";
import { state } from "./state.js";
import { whoWins } from "./verdict.js";

const view = find("cell", HTMLElement);
/** @type {Channel<Play>} */
const channel = new Channel("cell", view);

export function showCell() {
  if (!state.cell) {
    channel.cancel();
    markFault("cell");
    view.replaceChildren();
    return;
  }
  /** @param {HTMLElement[]} content */
  const show = (content) => {
    view.replaceChildren(...content);
    const justChosen = find("table", HTMLElement).contains(document.activeElement);
    if (justChosen) reveal(view);
  };
  channel.ask(
    { rules: state.rules, position: state.cell },
    (play) => {
      markFault("cell", play.stopped);
      show(drawPosition(play, whoWins(play)));
    },
    (problem) => {
      markFault("cell", problem);
      show([notice(problem)]);
    },
  );
}
