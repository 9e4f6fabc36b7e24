// Choosing a position of the table, by pointer or keyboard.

import { state } from "./state.js";

/** @type {Record<string, [down: number, right: number]>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Makes an element stand for a position. @template {HTMLElement} T @param {T} cell @param {string} position */
export function choosable(cell, position) {
  cell.title = position;
  cell.tabIndex = -1;
  if (position === state.cell) cell.ariaSelected = "true";
  return cell;
}

/**
 * Returns the nearest cell of the next line up or down.
 * @param {HTMLElement[]} cells @param {number} i @param {number} step
 */
function onNextLine(cells, i, step) {
  const from = cells[i].getBoundingClientRect();
  const top = (/** @type {number} */ j) => cells[j]?.getBoundingClientRect().top;
  const distance = (/** @type {number} */ j) => Math.abs(cells[j].getBoundingClientRect().left - from.left);
  while (top(i) === from.top) i += step;
  while (cells[i] && top(i + step) === top(i) && distance(i + step) < distance(i)) i += step;
  return cells[i];
}

/** Scrolls a cell clear of the sticky headers. @param {HTMLElement} view @param {HTMLElement} cell */
function reveal(view, cell) {
  const corner = view.querySelector("thead th")?.getBoundingClientRect();
  const gap = 4; // for the outline
  view.style.scrollPadding = `${(corner?.height ?? 0) + gap}px ${gap}px ${gap}px ${(corner?.width ?? 0) + gap}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Makes the choosable cells of a view one stop for Tab, within which the arrows move.
 * @param {HTMLElement} view that scrolls @param {(position: string) => void} choose
 */
export function listen(view, choose) {
  const cells = /** @type {HTMLElement[]} */ ([...view.querySelectorAll("[tabindex]")]);
  let current = cells.find((cell) => cell.ariaSelected) ?? cells[0];
  if (!current) return;
  current.tabIndex = 0;

  /** @param {HTMLElement | undefined} cell */
  function visit(cell) {
    if (!cell) return;
    current.tabIndex = -1;
    current = cell;
    cell.tabIndex = 0;
    cell.focus({ preventScroll: true });
    reveal(view, cell);
  }

  function select() {
    view.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    current.ariaSelected = "true";
    choose(current.title);
  }

  view.addEventListener("click", ({ target }) => {
    const cell = cells.find((cell) => cell.contains(/** @type {Node} */ (target)));
    visit(cell);
    if (cell) select();
  });
  view.addEventListener("keydown", (event) => {
    const [down, right] = arrows[event.key] ?? [];
    const i = cells.indexOf(current);
    if (down) visit(onNextLine(cells, i, down));
    else if (right) visit(cells[i + right]);
    else if (event.key === "Enter" || event.key === " ") select();
    else return;
    event.preventDefault();
  });
}
