// Clean's result for a plain link, wherever Python will give the same text and have nothing to warn of.
// It is an allow-list: whatever is in doubt gets no answer.
// The build defines TABLES (see clean_tables.py), LINK_KEYS and the tab's EXAMPLE.
import { readForm } from "./answer.js";

const PLAIN_LINK =
  /^(https?:\/\/((?:[\w-]{1,63}\.){1,8}[a-z]{2,63}))(\/[\w/.~%+,:=@-]*)?(?:\?([\w/.~%+,:=&-]+))?(#[\w/.-]+)?([ \n]*)$/i;
const PAIR = /^([a-z_][\w.-]{0,79})=(.*)$/i;
// No mark in it could end the link, or glue a word to it.
const TRACKERS_VALUE = /^(?:\.?[\w%+=-])*$/;
const ANOTHER_LINK = /:\/|www\.|mailto:/i;
const DISGUISE = /\\|&#/;

const patterns = new Map();
/** A condition that a table leaves out holds. */
function shows(text, pattern = "") {
  if (!patterns.has(pattern)) patterns.set(pattern, new RegExp(pattern, "u"));
  return patterns.get(pattern).exec(text);
}

/** The text in the tab once Python has replayed `start`. Undefined if any option has been chosen. */
export function cleanQuestion({ link, early }) {
  let text = opened(link);
  for (const [name, value] of early) {
    if (text === undefined) return;
    if (name === "link") text = opened(value);
    else if (name === "clear") text = "";
    // Steps that were right for a command stay while it is edited.
    else if (name === "text") text = !text || PLAIN_LINK.test(text) ? value : undefined;
    else if (name !== "tool" || value !== "clean") return;
  }
  return text;
}

function opened(link) {
  const keys = { text: EXAMPLE };
  for (const pair of link.replace(/^#/, "").split("&")) {
    const [, key, value] = pair.match(/([^=]*)=?(.*)/s);
    try {
      if (key === "tool" || key === "text") keys[key] = readForm(value);
      else if (LINK_KEYS.includes(key) || key.startsWith("x-")) return;
    } catch {
      return;
    }
  }
  if (keys.tool === "clean") return keys.text;
}

/** `stored()` gives the visitor's settings. A link with a name that they keep or remove is left to Python. */
export function cleanAnswer(text, stored) {
  try {
    const { keep = [], remove = [] } = JSON.parse(stored()) ?? {};
    return cleaned(text, [...keep, ...remove].join(" ").toLowerCase());
  } catch {
    // Storage is blocked, its content is odd, or the link has bytes that aren't UTF-8.
  }
}

function cleaned(text, ownNames) {
  const parts = text.length < TABLES.longest && PLAIN_LINK.exec(text);
  if (!parts) return;
  const [, origin, typedHost, path = "", query, fragment = "", space] = parts;
  const link = { text: text.trimEnd(), host: typedHost.toLowerCase(), path };
  const isOdd = !text.startsWith("http") || link.host.includes("xn--") || ANOTHER_LINK.test(text.slice(origin.length));
  if (isOdd || isTriggered(link, TABLES.ofInput)) return;

  const pairs = query?.split("&").map((pair) => PAIR.exec(pair)) ?? [];
  const segment = /\/([a-z]+)=([^/]*)$/.exec(path);
  const isSpecial = (name) => isAmong(name, ownNames) || shows(name.toLowerCase(), TABLES.signatures);
  if (pairs.some((pair) => !pair || isSpecial(pair[1])) || (segment && isSpecial(segment[1]))) return;

  const trackers = pairs.filter((pair) => TABLES.rules.some((rule) => holds(rule, pair, link)));
  const isInPath = segment && TABLES.pathRules.some((rule) => holds(rule, segment, link));
  if (trackers.some((pair) => TABLES.needed.some((needed) => isNeeded(needed, pair, link)))) return;
  if (![...trackers, ...(isInPath ? [segment] : [])].every((pair) => TRACKERS_VALUE.test(pair[2]))) return;

  const kept = pairs.filter((pair) => !trackers.includes(pair)).map(([typed]) => typed);
  const newPath = isInPath ? path.slice(0, segment.index) || "/" : path;
  const result = origin + newPath + (kept.length ? `?${kept.join("&")}` : "") + fragment;
  if (!mayBeWarnedOf({ text: result, host: link.host, path: newPath })) return result + space;
}

const isTriggered = ({ text, host, path }, { typed, page }) => shows(text, typed) || shows(`.${host}${path}`, page);

function mayBeWarnedOf(link) {
  const decoded = decodeURIComponent(link.text);
  // `/@name` is a channel or an author, and nobody's address.
  const withoutHandles = { ...link, text: link.text.replaceAll("/@", "/") };
  const names = `${link.text} ${decoded}`.match(/[\w$.[\]%-]+(?=[=:])/g);
  return (
    link.path.includes("=") ||
    isTriggered(link, TABLES.ofInput) ||
    isTriggered(withoutHandles, TABLES.ofResult) ||
    DISGUISE.test(decoded) ||
    [link.text, decoded].some((text) => shows(text, TABLES.decoded)) ||
    names.some((name) => shows(wordsOf(name), TABLES.words))
  );
}

const wordsOf = (name) => name.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, "_").replace(/^_+|_+$/g, "").toLowerCase();

/** A final `*` stands for any ending. */
function isAmong(typed, names) {
  const name = typed.toLowerCase();
  return names.split(" ").some((each) => (each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : name === each));
}

function holds([names, sites, path, beside, start], [, name, value], link) {
  const isHere = isAmong(name, names) && isOnAny(link.host, sites);
  return isHere && shows(link.path, path) && shows(link.text, beside) && shows(value, start);
}

function isNeeded([names, sites, anywhere, whole], [, name, value], link) {
  const isHere = isAmong(name, names) && isOnAny(link.host, sites);
  return isHere && shows(link.text.toLowerCase(), anywhere) && shows(value, whole);
}

const isOnAny = (host, sites) => !sites || sites.split(" ").some((site) => isOn(host, site));

/** As checks/rules/trackers/hosts.py has it. */
function isOn(host, site) {
  const main = site.replace(/^www\./, "");
  const withoutLabel = host.slice(shows(host, TABLES.mainLabel)?.[0].length);
  if (main !== site && !withoutLabel.startsWith(main.replace("*", ""))) return false;
  const domain = main.replace(".*", shows(host, TABLES.country)?.[0] ?? ".*");
  return `.${host}`.endsWith(`.${domain}`);
}
