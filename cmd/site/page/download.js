// Downloads and compiles the engine.

import { sizes } from "./sizes.js";

/** A failure that another try may mend. */
export class DownloadError extends Error {}

const gzipMark = 0x1f; // the first byte of a gzipped file; that of a module is 0

/** @param {(fraction: number) => void} report is told how much has arrived */
export async function loadModule(report) {
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is missing or switched off");
  if (typeof DecompressionStream === "undefined") throw new Error("it is too old to unpack the download");
  const bytes = await download(report).catch((error) => {
    throw error instanceof DownloadError ? error : new DownloadError("the connection failed");
  });
  return WebAssembly.compile(bytes);
}

/**
 * Returns the bytes of the module. Some hosts send the file as it is, and some have the browser unpack it.
 * @param {(fraction: number) => void} report
 */
async function download(report) {
  const response = await fetch(new URL("engine.wasm.gz", import.meta.url));
  if (!response.ok || !response.body) throw new DownloadError(`the site answered with status ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  let packed = true;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (received === 0) packed = next.value[0] === gzipMark;
    chunks.push(next.value);
    received += next.value.length;
    report(received / (packed ? sizes.packed : sizes.plain));
  }
  const file = new Blob(chunks).stream();
  const bytes = await new Response(packed ? file.pipeThrough(new DecompressionStream("gzip")) : file).arrayBuffer();
  if (bytes.byteLength !== sizes.plain) throw new DownloadError("the site sent another file in its place");
  return bytes;
}
