// Encode's and Decode's result from the browser's own functions, wherever Python will give the same text.
// The build defines OPENINGS: for each of the two, its example as a link opens it and as a switch does.
const ESCAPE = /%[\da-f]{2}/i;
const LONGEST = 100_000; // Laying out more would hold up Python's start.
export const readForm = (text) => decodeURIComponent(text.replaceAll("+", " "));
const writeForm = (text) => `${new URLSearchParams({ "": text })}`.slice(1);
const CODERS = new Map([
  ["encode component", encodeURIComponent],
  ["encode uri", encodeURI],
  ["encode form", writeForm],
  ["decode component", decodeURIComponent],
  ["decode uri", decodeURI],
  ["decode form", readForm],
]);

/** Undefined where Python would answer otherwise, or has something to say about escapes. */
export function answer({ tool, mode, text }) {
  if (text.length > LONGEST || /\p{Surrogate}/u.test(text)) return;
  try {
    const result = CODERS.get(`${tool} ${mode}`)?.(text);
    if (!ESCAPE.test(tool === "encode" ? text : result)) return result;
  } catch {
    // A stray percent sign, or bytes that aren't UTF-8.
  }
}

/** The {tool, mode, text} that tools/actions.py will make of `start`. Undefined if only it can tell. */
export function question({ link, early }, isCompact) {
  let view = opened(link, isCompact);
  for (const [name, value] of early) {
    if (name === "link") view = opened(value, isCompact);
    else if (!view) continue;
    else if (name === "text" || name === "mode") view[name] = value;
    else if (name === "clear") view.text = "";
    else view = name === "tool" ? switched(view, value, isCompact) : undefined;
  }
  return view;
}

function opened(link, isCompact) {
  const keys = {};
  for (const pair of link.replace(/^#/, "").split("&")) {
    const [, key, value] = pair.match(/([^=]*)=?(.*)/s);
    const isOption = /^(x-.*|charset|layers|escapes|breaks)$/.test(key);
    if (isOption && !/^(charset=utf-8|layers=1)$/i.test(pair)) return;
    try {
      keys[key] = readForm(value);
    } catch {
      return;
    }
  }
  const tool = keys.tool || "encode";
  if (!Object.hasOwn(OPENINGS, tool)) return;
  const { mode, text = "" } = isCompact || "text" in keys ? keys : { ...OPENINGS[tool].linked, ...keys };
  return { tool, mode: mode || "component", text };
}

/** The text goes along, unless it is the example. Each tab has its own mode. */
function switched(view, tool, isCompact) {
  if (tool === view.tool) return view;
  if (!Object.hasOwn(OPENINGS, tool)) return;
  const next = isExample(view, isCompact) ? OPENINGS[tool].switched : { mode: "component", text: view.text };
  return { tool, mode: view.restingMode ?? next.mode, text: next.text, restingMode: view.mode };
}

export const isExample = ({ tool, text }, isCompact) => !isCompact && text === OPENINGS[tool].linked.text;
