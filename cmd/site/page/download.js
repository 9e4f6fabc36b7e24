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
  const [sample, body] = response.body.tee();
  const packed = await isPacked(sample);
  const file = body.pipeThrough(counter((bytes) => report(bytes / (packed ? sizes.packed : sizes.plain))));
  const bytes = await new Response(packed ? file.pipeThrough(new DecompressionStream("gzip")) : file).arrayBuffer();
  if (bytes.byteLength !== sizes.plain) throw new DownloadError("the site sent another file in its place");
  return bytes;
}

/** @param {ReadableStream<Uint8Array>} stream which is used up */
async function isPacked(stream) {
  const reader = stream.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {}); // the other branch of the stream reports any failure
  return value?.[0] === gzipMark;
}

/** Returns a stream that passes all on, and says how much has passed. @param {(bytes: number) => void} report */
function counter(report) {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.length;
      report(bytes);
      stream.enqueue(chunk);
    },
  });
}
