// What another app shares. The service worker leaves it in a cache for a moment, and the Clean page takes it.
// In an address, it would reach the browser's history, which may be synchronised.
export const SHARED = "#shared";
const cacheFor = (site) => `urlchips-shared ${site}`;

export async function leaveShared(site, request) {
  const form = await request.formData();
  await (await caches.open(cacheFor(site))).put(site, new Response(form));
}

/** `{ files, text }`. Apps put a link into any of three fields, and some into two. */
export async function takeShared(site) {
  const form = await (await caches.match(site, { cacheName: cacheFor(site) }))?.formData();
  await caches.delete(cacheFor(site));
  if (!form) return;
  const [title, text, url] = ["title", "text", "url"].map((name) => form.get(name) ?? "");
  const hasOwnLink = title.includes("://") && !`${text} ${url}`.includes(title);
  const parts = [hasOwnLink || !(text || url) ? title : "", text, text.includes(url) ? "" : url];
  const files = form.getAll("file").filter((file) => file.name);
  return { files, text: parts.filter(Boolean).join("\n").replaceAll("\r\n", "\n") };
}
