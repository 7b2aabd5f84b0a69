// The service worker. The build defines BUILD, SHARE, and FILES: each path, with the integrity of hashed ones.
import { leaveShared, SHARED } from "./shared.js";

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

async function missing() {
  const requests = await (await caches.open(CACHE)).keys();
  const present = new Set(requests.map(({ url }) => url));
  return Object.keys(FILES).filter((path) => !present.has(new URL(site + path).href));
}

async function store(paths) {
  const cache = await caches.open(CACHE);
  const names = await ownCaches();
  const keep = async (path) =>
    cache.put(site + path, (FILES[path] && (await stored(path, names))) || (await fetched(path)));
  await Promise.all(paths.filter(Boolean).map(keep));
  if (paths.includes("")) await keep(""); // The start page comes last, and so marks a cache as complete.
}

/** If one file fails, so does the installation, and the build before goes on serving. */
async function install() {
  await store(Object.keys(FILES));
  await skipWaiting();
}

let refilling; // shared by the tabs that ask meanwhile

/** Tells a page whether all is stored. If not, fetches the rest and tells it again. */
async function report(client) {
  const tell = (gaps) => client.postMessage({ site, build: BUILD, isStored: !gaps.length });
  const gaps = await missing();
  tell(gaps);
  if (!gaps.length) return;
  await (refilling ??= store(gaps)
    .catch((error) => console.warn("urlchips won't work offline:", error))
    .finally(() => (refilling = undefined)));
  tell(await missing());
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

/** Whatever fails, the request goes no further. */
async function share(request, page) {
  await leaveShared(site, request).catch((error) => console.warn("urlchips couldn't take what was shared:", error));
  return Response.redirect(page, 303);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(report(event.source)));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(site)) return;
  const url = new URL(request.url);
  const path = (url.origin + url.pathname).slice(site.length).replace(/(^|\/)index\.html$/, "$1");
  const folder = path.slice(0, -SHARE.length);
  if (path === folder + SHARE && Object.hasOwn(FILES, `${folder}clean/`)) {
    return event.respondWith(share(request, `${site}${folder}clean/${SHARED}`));
  }
  if (request.method !== "GET") return;
  const answer = async (names) => (await stored(path, await names)) ?? fetch(request);
  if (Object.hasOwn(FILES, path)) event.respondWith(answer([CACHE]));
  else if (path.startsWith("assets/")) event.respondWith(answer(ownCaches()));
  else if (Object.hasOwn(FILES, `${path}/`)) {
    url.pathname += "/"; // A redirect, as the page's relative links need the slash too.
    event.respondWith(Response.redirect(url));
  }
});
