// The picture: entries against heap size, or a heat map of two coordinates.

/** @import {Law} from "./laws.js" */
/** @import {Table} from "./table.js" */
import { hint } from "./dom.js";
import { colour, coordinate, measure } from "./scale.js";

const [top, bottom] = [22, 38];

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {number} x @param {number} y @param {string} text */
function label(x, y, text, anchor = "middle") {
  return shape("text", { x, y, "text-anchor": anchor }, text.length > 10 && /^\d+$/.test(text) ? `…${text.slice(-6)}` : text);
}

/** Returns a few round integers. @param {number} least @param {number} most */
function ticks(least, most) {
  const rough = Math.max((most - least) / 6, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((k) => k * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {number} n */
function brief(n) {
  return Math.abs(n) < 1e6 ? String(n) : n.toExponential(1);
}

/** @param {number} width @param {number} height @param {string} description */
function frame(width, height, description) {
  return shape("svg", { width, height, role: "img", "aria-label": description });
}

/** @param {Table} table @param {number} width @param {Law | undefined} law */
function scatter(table, width, law) {
  const [axis] = table.axes;
  const { numbers, words, least, most, isLoss } = measure(table);
  const [left, height] = [52, 250];
  const floor = height - bottom;
  const svg = frame(width, height, `The ${table.of} against ${axis.name}`);
  const x = (/** @type {number} */ i) => left + ((i + 0.5) / axis.count) * (width - left - 14);
  const y = (/** @type {number} */ n) => floor - 6 - ((n - least) / (most - least || 1)) * (floor - top - 12);
  let caption = numbers.some((_, i) => isLoss(i)) ? "Squares are losses." : "";
  const from = law ? law.preperiod - Number(axis.first) : -1;
  if (law?.period && from >= 0 && from + law.period <= axis.count) {
    svg.append(shape("rect", { class: "period", x: x(from - 0.5), y: top, width: x(law.period) - x(0), height: floor - top }));
    caption += ` The band is the first period: ${law.period} long, from ${law.preperiod} (${law.evidence}).`;
  }
  for (const n of ticks(least, most)) {
    svg.append(shape("path", { class: "rule", d: `M${left} ${y(n)}H${width}` }), label(left - 6, y(n) + 4, words[n] ?? brief(n), "end"));
  }
  for (const i of ticks(0, axis.count - 1)) svg.append(label(x(i), floor + 15, coordinate(axis, i)));
  svg.append(label((left + width) / 2, height - 4, axis.name), label(0, 12, table.of, "start"));
  for (const losses of [false, true]) {
    const d = numbers.map((n, i) => (Number.isFinite(n) && isLoss(i) === losses ? `M${x(i)} ${y(n)}h.01` : "")).join("");
    svg.append(shape("path", { class: losses ? "losses" : "dots", d, "stroke-width": axis.count > 600 ? 2 : 5 }));
  }
  return [svg, hint(caption)];
}

/** @param {Table} table @param {number} width */
function heatMap(table, width) {
  const [down, across] = table.axes;
  const { numbers, least, most, share, isLoss } = measure(table);
  const [left, legend, shades] = [52, 70, 32];
  const side = Math.min(width - left - legend, 380);
  const [w, h] = [side / across.count, side / down.count];
  const svg = frame(width, top + side + bottom, `The ${table.of} by ${down.name} and ${across.name}`);
  const tiles = Array.from({ length: shades }, () => "");
  let losses = "";
  numbers.forEach((n, i) => {
    const tile = `M${left + (i % across.count) * w} ${top + Math.floor(i / across.count) * h}h${w}v${h}h${-w}z`;
    if (isLoss(i)) losses += tile;
    else if (Number.isFinite(n)) tiles[Math.round(share(i) * (shades - 1))] += tile;
  });
  const key = left + side + 12;
  tiles.forEach((d, shade) => {
    const swatch = `M${key} ${top + side - (shade * side) / shades}h12v${-side / shades}h-12z`;
    svg.append(shape("path", { d: d + swatch, fill: colour(shade / (shades - 1)), "shape-rendering": "crispEdges" }));
  });
  svg.append(shape("path", { class: "loss-tile", d: losses, "stroke-width": Math.min(w, h) / 10 }));
  for (const i of ticks(0, across.count - 1)) svg.append(label(left + (i + 0.5) * w, top + side + 15, coordinate(across, i)));
  for (const i of ticks(0, down.count - 1)) svg.append(label(left - 6, top + (i + 0.5) * h + 4, coordinate(down, i), "end"));
  svg.append(label(left + side / 2, top + side + bottom - 4, across.name), label(left - 6, 12, down.name, "end"));
  svg.append(label(key, 12, table.of, "start"), label(key + 16, top + 9, brief(most), "start"), label(key + 16, top + side, brief(least), "start"));
  return [svg, hint("White tiles are losses.")];
}

/** @param {Table} table @param {number} width in pixels @param {Law} [law] of the table's quantity */
export function drawPicture(table, width, law) {
  return table.axes.length === 2 ? heatMap(table, width) : scatter(table, width, law);
}
