/** The service worker, which keeps a hosted page for use with no network. */

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const CACHE = `vedette ${VERSION}`;

async function install(): Promise<void> {
  const fresh = ["./", "manifest.json", "icon.svg"].map((name) => new Request(name, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(fresh);
}

async function dropOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith("vedette ") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  return (await cache.match(request.url.replace(/index\.html$/, ""), { ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(install()));
addEventListener("activate", (event) => (event as WorkerEvent).waitUntil(dropOlderVersions()));
addEventListener("fetch", (event) => {
  const { request } = event as WorkerEvent;
  if (new URL(request.url).origin === location.origin) (event as WorkerEvent).respondWith(answer(request));
});

export {};
