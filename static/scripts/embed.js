// The <url-chips> element. The build defines RUNTIME, STYLES, LINK_KEYS, and for each language
// SHELLS (each tool, rendered empty, with a character from 40 up for each of its PIECES) and MESSAGES.
import { record, seed } from "./early.js";
import { standIn } from "./stand-in.js";

const asset = (name) => import(new URL(`assets/${name}`, import.meta.url));
const widgets = new Set();
let python, runtime, styles, keepSteady, used;

const each = (act) => widgets.forEach(act);
let failure; // While a file has failed, `{ wait, retry }`. Any other failure is final.

/** The first touch of any widget starts Python, and that brings all of them to life. A later one retries. */
function touched({ currentTarget }) {
  used = currentTarget.getRootNode?.().host ?? used;
  runtime ??= startRuntime();
  if (!failure?.retry) return;
  failure.retry();
  failure = undefined;
  each((widget) => widget.report("loading"));
}
addEventListener("online", (event) => failure && touched(event));

function untilTouched() {
  if (!failure) {
    let retry;
    const wait = new Promise((resolve) => (retry = resolve));
    failure = { wait, retry };
  }
  each((widget) => widget.report("file"));
  return failure.wait;
}

async function startRuntime() {
  each((widget) => widget.report("loading"));
  try {
    let module;
    // A browser remembers a module that failed, so each attempt needs its own address.
    for (let attempt = 0; !module; attempt++) module = await asset(RUNTIME + (attempt ? `?${attempt}` : "")).catch(untilTouched);
    const onProgress = (share) => failure || each((widget) => widget.report("loading", share));
    // A widget of any tool can be added at any time, and is mounted at once.
    python = await module.startPython(onProgress, ["links"], untilTouched);
    keepSteady = module.steadying(used);
    each((widget) => widget.mount());
  } catch (error) {
    console.error(error);
    failure = {};
    each((widget) => widget.report(error.reason ?? "other"));
  }
}

class UrlChips extends HTMLElement {
  static observedAttributes = [...LINK_KEYS, "lang"];
  #root; // what Python mounts on
  #start;
  #status;
  #stopRecording;
  #earlyAnswer;
  #isMounted = false;

  connectedCallback() {
    widgets.add(this);
    // While the page is being parsed, the element's rendered content may be still to come.
    if (document.readyState === "loading" && !this.#root) {
      document.addEventListener("DOMContentLoaded", () => this.isConnected && this.connectedCallback());
      return;
    }
    if (!this.#root) this.#build(true);
    this.mount();
  }

  disconnectedCallback() {
    widgets.delete(this);
    queueMicrotask(() => this.isConnected || this.#detach()); // It may only be moving.
  }

  attributeChangedCallback(_name, old, value) {
    if (!this.#root || old === value) return;
    this.#detach();
    this.#build(false);
    if (this.isConnected) this.mount();
  }

  mount() {
    if (!python || !this.#root || this.#isMounted) return;
    this.#isMounted = true;
    keepSteady(this);
    this.#stopRecording();
    this.#earlyAnswer.stop();
    this.#status.remove();
    python.mountWidget(this.#root, this.#start);
    this.#start.early = [];
  }

  /** `state` is the end of a `start.` message key. */
  report(state, share = 0) {
    if (!this.#root) return;
    const [bar, text] = this.#status.children;
    const messages = MESSAGES[this.#start.lang];
    const message = state === "file" ? `${messages.file} ${messages.again}` : messages[state];
    Object.assign(bar, { value: share, hidden: state !== "loading", ariaLabel: message });
    if (text.textContent !== message) text.textContent = message;
  }

  #detach() {
    if (this.#isMounted) this.#root.dispatchEvent(new Event("urlchips-detach"));
    this.#isMounted = false;
  }

  #build(keepsRendered) {
    const wanted = this.closest("[lang]")?.lang.slice(0, 2).toLowerCase();
    const lang = Object.hasOwn(SHELLS, wanted) ? wanted : "en";
    const keys = LINK_KEYS.filter((key) => this.hasAttribute(key));
    const link = `#${new URLSearchParams(keys.map((key) => [key, this.getAttribute(key)]))}`;
    const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    // Only the first parse of a page turns this template into a shadow root. Navigation by script doesn't.
    const template = this.querySelector(":scope > template[shadowrootmode]");
    if (template) shadow.replaceChildren(template.content), template.remove();

    // From outside, a key in our field seems to be pressed on the page, and would set off its shortcuts.
    for (const kind of ["keydown", "keypress", "keyup"]) shadow.addEventListener(kind, keepFromHost);

    const rendered = shadow.querySelector("[data-tool]");
    this.#root = keepsRendered && rendered ? rendered : this.#shell(lang);
    if (!rendered) adoptStyles(shadow, shadow.appendChild(this.#root));
    else if (rendered !== this.#root) rendered.replaceWith(this.#root);
    this.removeAttribute("data-ready");

    this.#start = { lang, link, early: [] };
    this.#stopRecording = record(this.#root, this.#start.early);
    this.#status?.remove();
    this.#status = Object.assign(document.createElement("p"), { className: "start" });
    this.#status.innerHTML = "<progress hidden></progress><span role=status></span>";
    this.#status.addEventListener("click", touched);
    shadow.append(this.#status);
    if (rendered !== this.#root) seed(this.#root, link);
    this.#earlyAnswer = standIn(this.#root, this.#start);
    if (rendered !== this.#root) this.report(this.#root.dataset.stale ? "check" : "touch");
    for (const kind of ["click", "focusin", "input"]) {
      this.#root.addEventListener(kind, touched);
    }
  }

  #shell(lang) {
    const root = document.createElement("div");
    const tool = this.getAttribute("tool");
    const pieces = SHELLS[lang][Object.hasOwn(SHELLS[lang], tool) ? tool : "encode"];
    root.innerHTML = [...pieces].map((each) => PIECES[each.charCodeAt() - 40]).join("<");
    root.dataset.tool = "widget";
    root.dataset.stale = "";
    return root;
  }
}

function keepFromHost(event) {
  const isCommand = event.ctrlKey || event.metaKey || ["Tab", "Escape"].includes(event.key);
  if (!isCommand) event.stopPropagation();
}

/** As a module, the styles pass any security policy that lets this script run. */
async function adoptStyles(shadow, root) {
  root.hidden = true;
  try {
    styles ??= asset(STYLES).then(({ default: css }) => new CSSStyleSheet().replace(css));
    shadow.adoptedStyleSheets = [await styles];
  } finally {
    root.hidden = false;
  }
}

if (!customElements.get("url-chips")) customElements.define("url-chips", UrlChips);
