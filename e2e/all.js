// Runs every file of stories in one process, so that they share the builds and the browsers.

import { readdirSync } from "node:fs";
import { before } from "node:test";
import { site } from "./harness/build.js";

// The slowest build goes on while the first stories run. Those that need it report its failure.
site().catch(() => {});

const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".test.js"));
const loading = Promise.all(files.map((name) => import(`./${name}`)));

// Otherwise the run might end with the stories of the first file to load.
before(() => loading);
