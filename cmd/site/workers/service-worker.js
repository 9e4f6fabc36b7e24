// Keeps one release of the site for use offline.
//
// The files in a release's folder never change, so they come from the cache. The page and the examples come
// from the network when it answers, so a new release shows at once. The service worker of that release then
// waits until the tabs of the old one have closed, before it deletes their files.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = service.registration;

// Copies of the site under other paths share the origin's caches. No address has a space in it.
const cachePrefix = `grundy ${scope} `;
const cacheName = cachePrefix + release.folder;

const page = "index.html";
const examples = "api/examples";
const anyRelease = new RegExp(`^[0-9a-f]{${release.folder.length - 1}}/`);
const networkPatience = 2000; // milliseconds, after which a poor connection counts as none

async function keepRelease() {
  const index = await fetch(page, { cache: "no-cache" });
  const html = await index.text();
  if (!html.includes(release.folder)) throw new Error("the host has the page of another release");
  const cache = await caches.open(cacheName);
  await cache.addAll([...release.files, new Request(examples, { cache: "no-cache" })]);
  // A new response, since a host may redirect to "./", and a browser will not open a page that was redirected.
  await cache.put(page, new Response(html, { headers: index.headers }));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await service.clients.claim();
}

/** Looks in every cache, since the file may be of the release that is waiting. @param {Request} request */
async function cacheFirst(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** @param {Request} request @param {string} name of the copy in the cache */
async function networkFirst(request, name) {
  const kept = await caches.match(name, { cacheName, ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 400 ? response : kept),
    () => kept,
  );
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, networkPatience, kept));
  return Promise.race([fresh, late]);
}

service.addEventListener("install", (event) => event.waitUntil(keepRelease()));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).split(/[?#]/)[0] || page;
  if (name === page || name === examples) event.respondWith(networkFirst(request, name));
  else if (anyRelease.test(name)) event.respondWith(cacheFirst(request));
});
