// Keeps every file of one build, so that the app opens at once and with no network.

declare const self: ServiceWorkerGlobalScope;
// From build.mjs. Each file is named after its content, and comes with its checksum.
declare const FILES: Record<string, string>;
// The two whose names never change are part of this script, so they always belong to its build.
declare const TEXTS: Record<string, { type: string; text: string }>;

const { scope } = self.registration;
const openCache = () => caches.open(`quadrangle ${scope}`);

self.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(Object.keys(FILES).map(kept)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (!address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  const page = Object.hasOwn(TEXTS, name) && TEXTS[name];
  if (page) event.respondWith(new Response(page.text, { headers: { "Content-Type": page.type } }));
  else if (Object.hasOwn(FILES, name)) event.respondWith(kept(name));
  else if (/-[0-9a-f]{12}\.\w+$/.test(name)) event.respondWith(ofOlderBuild(event.request));
  // Not sooner: when this build took over, a page of the older one may still have been loading.
  if (name === "index.html") event.waitUntil(dropOlderBuilds());
});

/** A browser may empty the cache and leave this script, so a file that is missing is fetched. */
async function kept(name: string): Promise<Response> {
  const cache = await openCache();
  const found = await cache.match(scope + name);
  if (found) return found;
  const response = await fetch(scope + name, { integrity: FILES[name] });
  await cache.put(scope + name, response.clone());
  return response;
}

async function ofOlderBuild(request: Request): Promise<Response> {
  return (await (await openCache()).match(request)) ?? fetch(request);
}

async function dropOlderBuilds(): Promise<void> {
  // A newer build may be filling the same cache.
  if (self.registration.installing || self.registration.waiting) return;
  const cache = await openCache();
  for (const request of await cache.keys()) {
    if (!Object.hasOwn(FILES, request.url.slice(scope.length))) await cache.delete(request);
  }
}

export {};
