// Keeps a whole release for use offline, and serves the page from it too: a page from the network might need files
// that are not here yet. It imports nothing, so that it runs as a classic script.

export interface Manifest {
  /** Changes whenever a file does. */
  version: string;
  /** Relative to the app's folder. */
  files: string[];
  /** Large, and the app works without it, so it is kept only once it has been used. */
  gpuRuntime: string;
}

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Written in front of this script by the build. */
declare const COPSE_MANIFEST: Manifest;
declare const clients: { claim(): Promise<void>; matchAll(): Promise<Pick<MessagePort, "postMessage">[]> };
declare const registration: ServiceWorkerRegistration;
declare function skipWaiting(): Promise<void>;
declare function addEventListener(type: string, listener: (event: WorkerEvent) => void): void;

const THIS_MACHINE = /^(127\.|\[::1\]$|(.+\.)?localhost$)/;
const resolve = (file: string): string => new URL(file, location.href).href;
const files = COPSE_MANIFEST.files.map(resolve);
const gpuRuntime = resolve(COPSE_MANIFEST.gpuRuntime);
const cachePrefix = `copse ${resolve("./")} `;
const cacheName = cachePrefix + COPSE_MANIFEST.version;

addEventListener("install", (event) => event.waitUntil(install()));

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/index\.html$/, "");
  const isVisit = event.request.mode === "navigate";
  const isOurs = isHashed(url) || files.includes(url);
  if (event.request.method !== "GET") return;
  const checked = isVisit && THIS_MACHINE.test(location.hostname) ? leaveIfReplaced() : undefined;
  if (isVisit) event.waitUntil(Promise.all([checked, dropUnusedReleases()]));
  if (isOurs) event.respondWith(Promise.resolve(checked).then(() => answer(event, url)));
});

/**
 * On this machine a port soon passes to another program, whose pages must then be its own. While nothing listens there,
 * the copy still opens. Files with a hash in their names stay, for a tab of Copse that is still open.
 */
async function leaveIfReplaced(): Promise<void> {
  const served = await fetch(location.href, { cache: "no-store" }).catch(() => undefined);
  if (!served || (await served.text()).startsWith("const COPSE_MANIFEST")) return;
  const cache = await caches.open(cacheName);
  await Promise.all([registration.unregister(), ...files.map((url) => isHashed(url) || cache.delete(url))]);
}

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((url) => new Request(url, { cache: isHashed(url) ? "default" : "no-cache" })));
  await skipWaiting();
}

async function takeOver(): Promise<void> {
  await clients.claim();
  for (const page of await clients.matchAll()) page.postMessage({ copseFiles: files });
}

async function answer(event: WorkerEvent, url: string): Promise<Response> {
  // A file with a hash in its name may come from any release, so a page that is still open keeps its own.
  const copy = await caches.match(url, { ignoreVary: true, ...(!isHashed(url) && { cacheName }) });
  // Some hosts redirect `page.html` to `page`, and a browser will not open a stored answer that was redirected.
  if (copy) return copy.redirected ? new Response(copy.body, copy) : copy;

  const response = await fetch(event.request);
  // The type tells the runtime from a host's page for missing files.
  if (url === gpuRuntime && response.headers.get("content-type") === "application/wasm") {
    const kept = response.clone();
    event.waitUntil(caches.open(cacheName).then((cache) => cache.put(url, kept)));
  }
  return response;
}

function isHashed(url: string): boolean {
  return url.startsWith(resolve("assets/"));
}

/** An open page may need an older release, and a newer one may be half installed. */
async function dropUnusedReleases(): Promise<void> {
  if ((await clients.matchAll()).length > 0) return;
  const releases = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
  if (registration.installing || registration.waiting) return;
  await Promise.all(releases.filter((name) => name !== cacheName).map((name) => caches.delete(name)));
}
