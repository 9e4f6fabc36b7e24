// The picture: entries against heap size, a heat map of two coordinates, or a bar for each group of cases.

/** @import {Law} from "./laws.js" */
/** @import {Scale} from "./scale.js" */
/** @import {Axis, Table} from "./table.js" */
import { brief, clip, coordinate, ticks, title } from "./axis.js";
import { groupsOf, tally } from "./cases.js";
import { hint, make } from "./dom.js";
import { meaningOfHoles, measure, ratio } from "./scale.js";

// Sizes in pixels.
const margin = { top: 24, right: 22, bottom: 38 };
const letterWidth = 7;
const labelSpacing = { across: 64, down: 30 };
const scatterHeight = 190;
const largestHeatMap = 380;

const longestLabel = 12; // in letters
const mostSwatches = 8; // beyond so many entries, the legend shows a gradient

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {number} x @param {number} y @param {string} text */
function label(x, y, text, anchor = "middle") {
  return shape("text", { x, y, "text-anchor": anchor }, text);
}

/** @typedef {{title: string, marks: {share: number, text: string}[]}} Ruler a share is of the way along it */

/** @param {Axis} axis @param {number} room for labels @returns {Ruler} */
function rulerOfAxis(axis, room) {
  const first = coordinate(axis, 0);
  const { origin, marks } = ticks(first, coordinate(axis, axis.count - 1), room);
  return {
    title: title(axis.name, origin),
    marks: marks.map(({ at, text }) => ({ share: (Number(at - first) + 0.5) / axis.count, text })),
  };
}

/** Returns how far down a scatter plot a number lies. @param {Scale} scale @param {bigint} n */
function depth({ least, most }, n) {
  const padding = 0.05; // keeps the dots off the edges
  return 1 - padding - (1 - 2 * padding) * ratio(n - least, most - least);
}

/** @param {Table} table @param {Scale} scale @returns {Ruler} */
function rulerOfEntries(table, scale) {
  const { origin, marks } = ticks(scale.least, scale.most, scatterHeight / labelSpacing.down);
  const word = (/** @type {bigint} */ n) => clip(scale.text(scale.entries[Number(n)]), longestLabel);
  return {
    title: title(table.leads ? "lead" : table.of, origin),
    marks: marks.map(({ at, text }) => ({ share: depth(scale, at), text: scale.areWords ? word(at) : text })),
  };
}

/** Returns the room that the labels of an upright ruler need. @param {Ruler} ruler */
function leftMargin({ marks }) {
  return letterWidth * (Math.max(...marks.map(({ text }) => text.length)) + 2);
}

/**
 * Returns an empty plot of the given inner size with its labels, and the element whose origin is its top left corner.
 * @param {Ruler} down @param {Ruler} across @param {number} width @param {number} height @param {string} description
 */
function frame(down, across, width, height, description) {
  const left = leftMargin(down);
  const size = { width: left + width + margin.right, height: margin.top + height + margin.bottom };
  const svg = shape("svg", { ...size, role: "img", "aria-label": description });
  const plot = shape("g", { transform: `translate(${left} ${margin.top})` });
  svg.append(label(0, 12, down.title, "start"), plot);
  for (const { share, text } of down.marks) plot.append(label(-6, share * height + 4, text, "end"));
  for (const { share, text } of across.marks) plot.append(label(share * width, height + 15, text));
  plot.append(label(width / 2, height + margin.bottom - 4, across.title));
  return { svg, plot };
}

/**
 * Joins the outlines of the cells that have the same key, since a few paths draw faster than many.
 * @param {Table} table @param {(entry: string) => string} keyOf @param {(i: number) => string} outline
 */
function joinPaths({ cells }, keyOf, outline) {
  /** @type {Map<string, string>} */
  const paths = new Map();
  cells.forEach(({ entry }, i) => {
    const key = keyOf(entry);
    paths.set(key, (paths.get(key) ?? "") + outline(i));
  });
  return paths;
}

/** @param {Table} table @param {Scale} scale @param {number} room @param {Law | undefined} law */
function scatter(table, scale, room, law) {
  const [axis] = table.axes;
  const down = rulerOfEntries(table, scale);
  const width = room - leftMargin(down) - margin.right;
  const across = rulerOfAxis(axis, width / labelSpacing.across);
  const { svg, plot } = frame(down, across, width, scatterHeight, `The ${table.of} against ${axis.name}`);
  const x = (/** @type {number} */ i) => (i / axis.count) * width;
  const sentences = [];
  const from = law ? Number(BigInt(law.preperiod ?? 0) - coordinate(axis, 0)) : -1;
  if (law?.period && from >= 0 && from + law.period <= axis.count) {
    plot.append(shape("rect", { class: "period", x: x(from), width: x(law.period), height: scatterHeight }));
    const what = table.of === "outcome" ? "period of the losses" : "period"; // the draws may settle later
    sentences.push(`The band is the first ${what}: ${law.period} long, from ${law.preperiod} (${law.evidence}).`);
  }
  for (const { share } of down.marks) {
    plot.append(shape("path", { class: "rule", d: `M0 ${share * scatterHeight}h${width}` }));
  }

  /** @param {number} i */
  function dot(i) {
    const { entry } = table.cells[i];
    return entry ? `M${x(i + 0.5)} ${depth(scale, scale.number(entry)) * scatterHeight}h.01` : "";
  }
  const dots = joinPaths(table, scale.verdict, dot);
  const size = Math.min(Math.max(1.5 * x(1), 2), 6); // neighbours may touch, but no dot is too small to see
  for (const [verdict, d] of dots) plot.append(shape("path", { class: `dots ${verdict}`, d, "stroke-width": size }));
  if (dots.has("draw")) sentences.unshift("Grey dots are draws.");
  if (dots.has("loss")) sentences.unshift("Orange squares are losses.");
  return [svg, hint(sentences.join(" "))];
}

/** @param {Table} table @param {Scale} scale @param {number} room */
function heatMap(table, scale, room) {
  const [rows, columns] = table.axes;
  const down = rulerOfAxis(rows, Math.min(room, largestHeatMap) / labelSpacing.down);
  const side = Math.min(room - leftMargin(down) - margin.right, largestHeatMap);
  const across = rulerOfAxis(columns, side / labelSpacing.across);
  const { svg, plot } = frame(down, across, side, side, `The ${table.of} by ${rows.name} and ${columns.name}`);
  const w = side / columns.count;
  const h = side / rows.count;
  const tile = (/** @type {number} */ i) =>
    `M${(i % columns.count) * w} ${Math.floor(i / columns.count) * h}h${w}v${h}h${-w}z`;
  const hatching = shape("pattern", { id: "hatching", width: 6, height: 6, patternUnits: "userSpaceOnUse" });
  hatching.append(shape("path", { class: "hatch", d: "M0 6L6 0" }));
  svg.append(hatching);
  for (const [fill, d] of joinPaths(table, (entry) => (entry ? scale.colour(entry) : "url(#hatching)"), tile)) {
    const tiles = shape("path", { class: "tiles", d });
    tiles.style.fill = fill;
    plot.append(tiles);
  }
  return [svg, legend(table, scale)];
}

/** Draws each group of cases as a bar, which its entries share. @param {Table} table @param {Scale} scale */
function bars(table, scale) {
  const chart = make("div", "shares");
  for (const { heading, cells } of groupsOf(table)) {
    const counts = new Map(scale.entries.map((entry) => [entry, 0]));
    for (const { entry } of cells) counts.set(entry, (counts.get(entry) ?? 0) + 1);
    const bar = make("div", "share");
    bar.role = "img";
    bar.ariaLabel = tally(table, scale, cells);
    for (const [entry, count] of [...counts].filter(([, count]) => count)) {
      const part = make("span", "");
      part.style.background = scale.colour(entry);
      part.style.flexGrow = String(count);
      part.title = `${scale.text(entry)}: ${count} of ${cells.length}`;
      bar.append(part);
    }
    chart.append(make("span", "", heading), bar);
  }
  return [chart, legend(table, scale), hint("A bar shows how often each entry occurs.")];
}

/** @param {string} background @param {string} text */
function key(background, text, className = "swatch") {
  const swatch = make("span", className);
  swatch.style.background = background;
  return make("span", "key", swatch, text);
}

/** Says what each colour stands for. @param {Table} table @param {Scale} scale */
function legend(table, scale) {
  const short = (/** @type {string} */ entry) => clip(scale.areWords ? entry : brief(BigInt(entry)), longestLabel);
  const keys = [];
  for (const verdict of ["loss", "draw", "win", ""]) {
    const entries = scale.entries.filter((entry) => scale.verdict(entry) === verdict);
    if (!entries.length) continue;
    const last = entries[entries.length - 1];
    const meaning = verdict && ` (${verdict})`;
    if (table.of === "outcome") {
      keys.push(key(scale.colour(last), verdict));
    } else if (entries.length === 1 || (!verdict && entries.length <= mostSwatches)) {
      keys.push(...entries.map((entry) => key(scale.colour(entry), short(entry) + meaning)));
    } else {
      const samples = entries.filter((_, i) => i % Math.ceil(entries.length / mostSwatches) === 0);
      const gradient = `linear-gradient(to right, ${[...samples, last].map(scale.colour).join(", ")})`;
      keys.push(key(gradient, `${short(entries[0])} to ${short(last)}${meaning}`, "swatch gradient"));
    }
  }
  if (table.cells.some(({ entry }) => !entry)) keys.push(key("", meaningOfHoles(table), "swatch hatched"));
  return make("p", "hint legend", ...keys);
}

/** @param {Table} table @param {number} width in pixels @param {Law} [law] of the table's quantity */
export function drawPicture(table, width, law) {
  const scale = measure(table);
  if (!scale.entries.length) return [];
  if (table.axes.length === 1) return scatter(table, scale, width, law);
  return table.axes.length === 2 ? heatMap(table, scale, width) : bars(table, scale);
}
