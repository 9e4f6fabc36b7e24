// Short, exact labels for integers of any size.

/** @import {Axis} from "./table.js" */

const plainDigits = 6; // a number with more is hard to read, and crowds its neighbours

/** @param {bigint} n */
const magnitude = (n) => (n < 0n ? -n : n);

/** @param {bigint} n @param {bigint} step */
const roundUp = (n, step) => n + ((step - (n % step)) % step);

/** Returns coordinate number i of an axis. @param {Axis} axis @param {number} i */
export function coordinate(axis, i) {
  return BigInt(axis.first) + BigInt(i);
}

/** Writes a long round number as it may be typed: 10^18 or 2.5e17. @param {bigint} n @returns {string} */
export function brief(n) {
  if (n < 0n) return `-${brief(-n)}`;
  const digits = String(n);
  const head = digits.replace(/0+$/, "");
  if (digits.length <= plainDigits) return digits;
  if (head === "1") return `10^${digits.length - 1}`;
  const short = `${head[0]}${head.length > 1 ? "." : ""}${head.slice(1)}e${digits.length - 1}`;
  return short.length < digits.length ? short : digits;
}

/** Cuts the middle out of a text that is too long for a label. @param {string} text @param {number} room */
export function clip(text, room) {
  const half = Math.floor((room - 1) / 2);
  return text.length <= room ? text : `${text.slice(0, half)}…${text.slice(-half)}`;
}

/** Returns the number of a range that ends in the most zeros. @param {bigint} least @param {bigint} most */
function roundest(least, most) {
  let step = 10n ** BigInt(String(most - least).length);
  while (roundUp(least, step) > most) step /= 10n;
  return roundUp(least, step);
}

/**
 * Returns round numbers of a range, at most `room` and at least one, with their labels. Where those would be long,
 * they are distances from `origin`.
 * @param {bigint} least @param {bigint} most @param {number} room
 */
export function ticks(least, most, room) {
  const rough = (most - least) / BigInt(Math.max(Math.floor(room), 2)) + 1n;
  const power = 10n ** BigInt(String(rough).length - 1);
  const step = power * ([1n, 2n, 5n].find((k) => k * power >= rough) ?? 10n);
  const places = [];
  for (let n = roundUp(least, step); n <= most; n += step) places.push(n);
  if (!places.length) places.push(roundest(least, most));
  const isFar = places.some((n) => brief(magnitude(n)).length > plainDigits) && magnitude(least) > most - least;
  const origin = isFar ? roundest(places[0], places[places.length - 1]) : 0n;
  const marks = places.map((at) => ({ at, text: origin ? signed(at - origin) : brief(at) }));
  return { origin, marks };
}

/** @param {bigint} n */
export function signed(n) {
  return n < 0n ? brief(n) : `+${brief(n)}`;
}

/** Names an axis whose labels are distances from an origin. @param {string} name @param {bigint} origin */
export function title(name, origin) {
  return origin ? `${name}, from ${clip(brief(origin), 24)}` : name;
}
