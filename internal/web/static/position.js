// Draws a position of play: its parts, the verdict, and its moves.

/** @import {Basis, Problem} from "./api.js" */
import { badge, hint, make, notice } from "./dom.js";

/**
 * @typedef {{text: string, words: string, best?: boolean}} Move
 * @typedef {Basis & {first_wins: boolean, draw?: boolean, value?: string, moves: Move[], count?: string,
 *   complete: boolean, warnings?: string[]}} Answer
 * @typedef {{played: Move[], refused?: Problem, stuck?: Problem, notes?: string[], sides?: boolean,
 *   position: string[], live: number[], over: boolean, winner?: string, lead?: string, repeats?: number,
 *   options: Move[], more: boolean, answer?: Answer, stopped?: Problem, pending?: boolean}} Play
 * @typedef {(move: Move) => void} Pick
 */

/** @param {(Node | string)[]} children */
export function note(...children) {
  return make("p", "note", make("strong", "", "Note: "), ...children);
}

/**
 * Each part of a sum has the number by which a move names it. Once play has begun, those with no move are left out.
 * @param {Play} play
 */
function drawParts({ position, live, played }) {
  const shown = played.length ? live : [...position.keys()];
  if (position.length === 1) return [make("code", "", position[0])];
  if (shown.length === 0) return ["the end"];
  if (shown.length === 1) return [make("code", "", position[shown[0]])];
  const parts = shown.map((i) => make("span", "part", `part ${i + 1}: `, make("code", "", position[i])));
  return parts.flatMap((part, i) => (i ? [" + ", part] : [part]));
}

/** @param {Move} move @param {boolean} best @param {Pick} [pick] */
function drawMove(move, best, pick) {
  const item = make(pick ? "button" : "span", best ? "move winning" : "move", best ? `★ ${move.words}` : move.words);
  if (pick) item.addEventListener("click", () => pick(move));
  return item;
}

/** @param {string} title @param {Move[]} moves @param {boolean} best @param {Pick} [pick] */
function drawMoves(title, moves, best, pick) {
  if (!moves.length) return [];
  return [hint(title), make("div", "moves", ...moves.map((move) => drawMove(move, best, pick)))];
}

/** @param {Play} play */
function bestTitle({ answer, lead }) {
  let title = "Winning moves";
  if (lead) title = "Best moves";
  else if (answer?.draw) title = "Drawing moves";
  if (!answer || answer.complete) return title;
  return answer.count ? `${title} (${answer.moves.length} of ${answer.count})` : `${title} (there may be more)`;
}

/** Only options that are known to be worse than the best are called "other". @param {Play} play */
function restTitle({ answer, more, lead }) {
  const cut = more ? " (the first few)" : "";
  if (!answer) return `Options${cut}`;
  if (answer.complete) return `${answer.moves.length ? "Other options" : "Options"}${cut}`;
  const good = lead || answer.draw ? "be among the best" : "win";
  return answer.moves.length ? `More options${cut}, some of which may also ${good}` : `Options${cut}, not yet ranked`;
}

/** @param {Play} play @param {string} verdict of the position, or "" if it is not known @param {Pick} [pick] */
export function drawPosition(play, verdict, pick) {
  const { answer, stopped, pending } = play;
  const line = make("p", "verdict", "At ", ...drawParts(play), ": ", make("strong", "", verdict), " ");
  if (answer?.value && !play.lead && !play.over) line.append(`The value is ${answer.value}. `);
  if (answer) line.append(badge(answer));
  else if (pending) line.append(make("span", "hint", "seeking best play… You may move meanwhile."));
  const rest = play.options.filter((option) => !option.best);
  return [
    ...(play.notes ?? []).map((text) => note(`${text}. What follows is only what the moves say there.`)),
    line,
    ...(stopped ? [notice(stopped)] : []),
    ...(answer?.warnings ?? []).map((warning) => hint(warning)),
    ...drawMoves(bestTitle(play), answer?.moves ?? [], true, pick),
    ...drawMoves(restTitle(play), rest, false, pick),
  ];
}

/**
 * Scrolls no further than is needed to show a view, or its top if it is taller than the window.
 * @param {Element} view
 */
export function reveal(view) {
  view.scrollIntoView({ block: view.clientHeight > innerHeight ? "start" : "nearest" });
}
