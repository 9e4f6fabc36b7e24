// Syntax colouring for the language of rules.

import { make } from "./dom.js";

const keywords =
  "and assert break continue def elif else for from if import in is lambda not or pass return while True False None";
const token = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)/.source,
    `(?<keyword>\\b(?:${keywords.replaceAll(" ", "|")})\\b)`,
    /(?<number>\d\w*)|(?<call>\w+(?=\())|\w+|[^\w#"']+/.source,
  ].join("|"),
  "g",
);

/** @param {string} text */
export function colourLine(text) {
  const line = make("span", "line");
  for (const match of text.matchAll(token)) {
    const kind = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0];
    line.append(kind ? make("span", kind, match[0]) : match[0]);
  }
  return line;
}
