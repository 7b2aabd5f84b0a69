// The big downloads. They wait for the start-up script, whose early answer they would hold up on a slow line.

export function preload() {
  document.head.append(document.querySelector("template#preloads").content);
}

/** The bundles that a link's first view needs, to be fetched beside Python itself. */
export function bundlesFor(link) {
  const keys = new URLSearchParams(link.slice(1));
  const tool = keys.getAll("tool").at(-1) || "encode";
  const more = { clean: ["texts"], list: ["lists", "charsets"] };
  if (!Object.hasOwn(OPENINGS, tool)) return ["links", "url", ...(Object.hasOwn(more, tool) ? more[tool] : [])];
  // Decode looks into nested links, and a hand-over has the resting tabs under keys with `x-`.
  return tool === "decode" || [...keys.keys()].some((key) => key.startsWith("x-")) ? ["links"] : [];
}
