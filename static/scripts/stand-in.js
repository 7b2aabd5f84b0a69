// Shows the early answer in a rendered tool, and copies it. The build defines WORDS for each language.
import { answer, isExample, question } from "./answer.js";
import { fill } from "./early.js";

/**
 * Call it after `record`. It follows `start.early` until `stop`, and `refresh` tells it of a link.
 * `otherAnswer` is asked for the tabs that answer.js doesn't know.
 */
export function standIn(root, start, otherAnswer) {
  const isCompact = root.dataset.tool !== "page";
  const words = WORDS[start.lang];
  const find = (selector) => root.querySelector(selector);
  const copyButton = find("[data-role=copy]");
  const copyLabel = copyButton?.textContent;
  let result;

  function showCopied(isCopied) {
    copyButton?.classList.toggle("done", isCopied);
    copyButton?.replaceChildren(isCopied ? words.copied : copyLabel);
  }

  function refresh() {
    const view = question(start, isCompact);
    result = view ? answer(view) : otherAnswer?.();
    const [input, output] = [find("[data-role=input]"), find("[data-role=output]")];
    if (!root.hasAttribute("data-stale")) {
      result = output?.querySelector(".rest") ? result : output?.textContent; // What the build has rendered still holds.
      return;
    }
    if (view) {
      fill(root, Object.entries(view));
      input.toggleAttribute("data-example", isExample(view, isCompact));
    }
    const tool = find("[name=tool]:checked")?.value;
    const label = words[tool];
    // What the build has rendered around the input is for one tab and one mode.
    const isCoding = (name) => name === "encode" || name === "decode";
    const rendered = find("form").classList[1];
    find("form").toggleAttribute("data-elsewhere", tool !== rendered && !(isCoding(tool) && isCoding(rendered)));
    const mode = view?.mode ?? find("[name=mode]:checked")?.value;
    find(".settings .options > .hint")?.replaceChildren(words[`${tool} ${mode}`] ?? "");
    if (label) input.closest(".section").querySelector("h2").textContent = input.ariaLabel = label;
    showCopied(false);
    root.dataset.stale = result === undefined || !output ? "" : "answered";
    output?.replaceChildren(result ?? "");
    output?.removeAttribute("data-more");
    find(".lead .counter")?.replaceChildren(result === undefined ? words.waiting : words.unchecked);
  }

  /** Now or never: Python would overwrite what has been copied since. */
  async function copy(button) {
    if (button !== copyButton || result === undefined) {
      return (find(".lead .counter") ?? find(".notice")).replaceChildren(words.uncopied);
    }
    try {
      await navigator.clipboard.writeText(result);
    } catch {
      return getSelection().selectAllChildren(find("[data-role=output]")); // to be copied by hand
    }
    if (!listening.signal.aborted) showCopied(true);
  }

  const listening = new AbortController();
  root.addEventListener("input", refresh, listening);
  root.addEventListener(
    "click",
    ({ target }) => {
      const button = target.closest("button[name]");
      if (button?.name === "copy") copy(button);
      else if (button) refresh();
    },
    listening,
  );
  refresh();
  return { refresh, stop: () => listening.abort() };
}
