// Builds what is tested, once in each process.

import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

export const root = path.resolve(import.meta.dirname, "../..");

// The place is fixed so that Go can skip the link when nothing has changed.
const output = path.join(root, "build", "e2e");

/** @param {string[]} args */
function go(...args) {
  return promisify(execFile)("go", args, { cwd: root });
}

/** @type {Promise<unknown> | undefined} */
let binaryBuilt;

/** Returns the path of the grundy command. */
export async function binary() {
  const file = path.join(output, process.platform === "win32" ? "grundy.exe" : "grundy");
  binaryBuilt ??= go("build", "-o", file, "./cmd/grundy");
  await binaryBuilt;
  return file;
}

/** @type {Promise<unknown> | undefined} */
let siteBuilt;

/** Returns the directory of the static site. */
export async function site() {
  const directory = path.join(output, "site");
  siteBuilt ??= go("run", "./cmd/site", "-o", directory);
  await siteBuilt;
  return directory;
}
