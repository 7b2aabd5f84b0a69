// The service worker. The build defines BUILD, and FILES: each path, with the integrity of hashed ones.
const site = registration.scope;
const PREFIX = `urlchips ${site} `; // Another copy on this origin has another one.
const CACHE = PREFIX + BUILD;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function stored(path, names) {
  for (const cacheName of names) {
    const response = await caches.match(site + path, { cacheName });
    if (response) return response;
  }
}

async function fetched(path) {
  const integrity = FILES[path];
  const response = await fetch(site + path, { integrity, cache: integrity ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  if (!/(^|\/|\.html)$/.test(path)) return response;
  // A page from before or after this build, mid-deployment, would ask for files that we don't have.
  const html = await response.text();
  if (!html.includes(BUILD)) throw new Error(`${path} belongs to another build`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** If one file fails, so does the installation, and the build before goes on serving. */
async function install() {
  const cache = await caches.open(CACHE);
  const names = await ownCaches();
  const keep = async (path) =>
    cache.put(site + path, (FILES[path] && (await stored(path, names))) || (await fetched(path)));
  await Promise.all(Object.keys(FILES).filter(Boolean).map(keep));
  await keep(""); // The start page comes last, and so marks a cache as complete.
  await skipWaiting();
}

/** The build before stays, for the tabs that still run it and may yet load one of its parts. */
async function activate() {
  let previous;
  for (const name of (await ownCaches()).reverse()) {
    if (name === CACHE) continue;
    if (!previous && (await stored("", [name]))) previous = name;
    else await caches.delete(name);
  }
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", ({ source }) => source.postMessage({ site, build: BUILD }));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(site)) return;
  const path = request.url.slice(site.length).replace(/(index\.html)?([?#].*)?$/, "");
  const answer = async (names) => (await stored(path, await names)) ?? fetch(request);
  if (Object.hasOwn(FILES, path)) event.respondWith(answer([CACHE]));
  else if (path.startsWith("assets/")) event.respondWith(answer(ownCaches()));
});
