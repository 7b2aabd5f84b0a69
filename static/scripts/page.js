// Start-up of the site's own pages, embed.html included. The build defines RUNTIME, LANGUAGES and LINK_KEYS.
// It makes a second script for Clean's pages, with ANSWERS_CLEAN, so that the others needn't wait for its tables.
import { cleanAnswer, cleanQuestion } from "./clean-answer.js";
import { record, seed } from "./early.js";
import { fixAddresses, followTabs } from "./early-address.js";
import { reportHeight } from "./frame.js";
import { handOver, takeOver } from "./handover.js";
import { keepOffline } from "./offline.js";
import { bundlesFor, preload } from "./preload.js";
import { SHARED, takeShared } from "./shared.js";
import { standIn } from "./stand-in.js";

const root = document.querySelector("[data-tool]");
const status = document.querySelector(".start");
const site = new URL("..", import.meta.url).href;
const isFrame = root.dataset.tool === "frame";

const keysOf = (link) => new URLSearchParams(link.slice(1));
const isLink = (link) => LINK_KEYS.some((key) => keysOf(link).has(key));

const page = document.documentElement;
/** A link that names no tool is for the page's own. Of two equal keys, the last counts. */
const onThisPage = (link) => (page.dataset.page ? `#tool=${page.dataset.page}&${link.slice(1)}` : link);
page.toggleAttribute("data-shares", "share" in navigator);

const handed = takeOver();
const start = { site, lang: page.lang, link: onThisPage(location.hash), early: [], ...handed };
if (handed?.isTraversal) start.early.push(["tool", page.dataset.page]);
if (isFrame && LANGUAGES.includes(keysOf(start.link).get("lang"))) {
  start.lang = page.lang = keysOf(start.link).get("lang");
}
const inherited = start.early.length;
const stopRecording = record(root, start.early);
if (start.early.length === inherited) {
  seed(root, start.link);
  seed(root, `#${new URLSearchParams(start.early)}`);
}
if (isLink(location.hash) || handed) root.setAttribute("data-stale", "");
function cleanedLink() {
  const text = cleanQuestion(start);
  return text ? cleanAnswer(text, () => localStorage.getItem("urlchips.settings")) : undefined;
}
const earlyAnswer = standIn(root, start, ANSWERS_CLEAN ? cleanedLink : undefined);
const stopFollowing = followTabs(root);
fixAddresses();
preload();

function show(state) {
  status.dataset.state = state;
  const isFailure = state !== "loading" && state !== "ready";
  status.querySelector("[role=alert]").textContent = isFailure ? status.dataset[state] : "";
}

function open(link) {
  if (root.hasAttribute("data-mounted")) {
    root.dispatchEvent(new CustomEvent("urlchips-link", { detail: link }));
  } else {
    start.early.push(["link", link]);
    seed(root, link);
    root.setAttribute("data-stale", "");
    earlyAnswer.refresh();
  }
  if (isFrame) return;
  root.scrollIntoView();
  root.querySelector("[data-role=input]").focus({ preventScroll: true });
}

let dropped; // files that came before Python

function take(files) {
  dropped = root.hasAttribute("data-mounted") ? undefined : files;
  root.toggleAttribute("data-stale", Boolean(dropped));
  if (!dropped) root.dispatchEvent(new CustomEvent("urlchips-file", { detail: files }));
  root.scrollIntoView({ block: "nearest" });
}

const current = () => (start.current ? { link: start.current(), early: [] } : { link: start.link, early: start.early });

/** False, and the user is told, if the input would be lost. A second click goes ahead regardless. */
function mayLeave() {
  const state = current();
  const isWhole = !dropped && (state.link || !start.current);
  if ((isWhole && handOver(state)) || status.dataset.state === "handover" || !(start.current || start.early.length || dropped)) {
    return true;
  }
  show("handover");
  return false;
}

// Back or Forward may lead to a page of this site from before a reload, or from before a switch of language.
self.navigation?.addEventListener("navigate", ({ navigationType, destination }) => {
  if (isFrame || navigationType !== "traverse" || destination.sameDocument || !destination.url.startsWith(site)) return;
  const state = current();
  if (state.link) handOver({ ...state, isTraversal: true });
});
addEventListener("pageshow", ({ persisted }) => persisted && takeOver()); // That page has its input still.

let example; // of the link in the guide that was followed last
addEventListener("hashchange", () => isLink(location.hash) && open(onThisPage(location.hash)));
document.addEventListener("click", (event) => {
  const control = event.target.closest("a, [data-reload]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (control.hasAttribute("data-reload")) {
    event.preventDefault();
    if (mayLeave()) location.reload();
  } else if (control.hreflang) {
    event.preventDefault();
    if (root.hasAttribute("data-mounted")) dispatchEvent(new CustomEvent("urlchips-page", { detail: control.href }));
    else if (mayLeave()) location.replace(control.href); // Back would lead to a page without the input.
  } else if (control.dataset.page) {
    event.preventDefault();
    root.querySelector(`[name=tool][value=${control.dataset.page}]`).click();
    scrollTo(0, 0);
  } else if (control.protocol === "javascript:") {
    event.preventDefault(); // The bookmarklet is there to be dragged.
  } else if (isLink(control.hash)) {
    event.preventDefault();
    if (!isFrame && !root.contains(control)) {
      example = control.hash;
      history.pushState("example", ""); // so that Back returns to its paragraph
    }
    open(control.hash);
  }
});
addEventListener("popstate", ({ state }) => {
  if (!example || state === "example") return;
  const hash = example;
  example = undefined;
  // After the browser's own scrolling, which doesn't know that the tool and the guide have changed.
  setTimeout(() => {
    const link = [...document.querySelectorAll(".guide a")].find((each) => each.hash === hash);
    link?.scrollIntoView({ block: "center" });
    link?.focus({ preventScroll: true });
  });
});
// A pasted link replaces the opening example. It has to happen here, as pasting can come before Python.
root.addEventListener("paste", ({ target }) => target.hasAttribute("data-example") && target.select());
root.addEventListener("input", ({ target }) => target.removeAttribute("data-example"), { capture: true });
function put(text) {
  const input = root.querySelector("[data-role=input]");
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

root.addEventListener("click", async ({ target }) => {
  if (!target.closest("[name=paste]")) return;
  const input = root.querySelector("[data-role=input]");
  try {
    const text = await navigator.clipboard.readText();
    if (!text) throw new Error("The clipboard holds no text.");
    put(text);
  } catch {
    input.focus();
    input.select();
    const remark = { className: "remark", role: "alert", textContent: status.dataset.paste };
    root.querySelector(".notice").replaceChildren(Object.assign(document.createElement("p"), remark));
  }
});
root.addEventListener("click", ({ target }) => {
  if (!target.closest("[name=share]") || root.dataset.stale !== "answered" || root.hasAttribute("data-mounted")) return;
  navigator.share({ text: root.querySelector("[data-role=output]").textContent }).catch(() => {}); // as when it is called off
});
root.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files.length && !root.hasAttribute("data-mounted")) take([...target.files]);
});
if (location.hash === SHARED) {
  history.replaceState(null, "", location.pathname);
  put(""); // The example must not pass for what was shared.
  takeShared(site).then((shared) => (shared?.files.length ? take(shared.files) : put(shared?.text ?? "")));
}
// Anywhere on the page, as a browser would leave it to show a file that misses the tool.
for (const kind of isFrame ? [] : ["dragover", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop" && event.dataTransfer.files.length) take([...event.dataTransfer.files]);
  });
}
if (isFrame) reportHeight();

show("loading");
try {
  const { startPython } = await import(new URL(RUNTIME, import.meta.url)).catch((error) => {
    throw Object.assign(error, { reason: "file" });
  });
  const python = await startPython((share) => (status.querySelector("progress").value = share), bundlesFor(start.link));
  stopRecording();
  stopFollowing();
  earlyAnswer.stop();
  (isFrame ? python.mountWidget : python.mountPage)(root, start);
  root.setAttribute("data-mounted", "");
  if (dropped) take(dropped);
  show("ready");
  if (self === top) keepOffline(site);
} catch (error) {
  console.error(error);
  show(error.reason ?? "other");
}
