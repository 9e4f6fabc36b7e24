// The state as the fragment of an address, which no server is ever sent.
//
// A fragment is a query string. A long one is packed into the single key "z", as gzip in base64url,
// since browsers and chat programs cut long addresses. The checksum of gzip shows a cut.

const longestPlain = 2000; // what the most sparing of those programs keep
const longestUnpacked = 16 << 20; // far above any request, but a hostile link cannot fill the tab

/** Firefox refuses an address of 1 MiB, and Chromium one of 2. */
export const longestAddress = 1_000_000;

/** @param {string} query */
export async function pack(query) {
  if (query.length <= longestPlain) return query;
  const zipped = new Blob([query]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `z=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Returns the query that a fragment holds, and throws if it is damaged. @param {string} fragment */
export async function unpack(fragment) {
  if (!fragment.startsWith("z=")) return fragment;
  const base64 = fragment.slice("z=".length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = unzipped.pipeThrough(new TextDecoderStream()).getReader();
  let query = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    query += part.value;
    if (query.length > longestUnpacked) throw new Error("the link is too long");
  }
  return query;
}
