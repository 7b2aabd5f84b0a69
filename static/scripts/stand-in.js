// Shows the early answer in a rendered tool, and copies it. The build defines WORDS for each language.
import { answer, isExample, question } from "./answer.js";
import { fill } from "./early.js";

/** Call it after `record`. It follows `start.early` until `stop`, and `refresh` tells it of a link. */
export function standIn(root, start) {
  const isCompact = root.dataset.tool !== "page";
  const words = WORDS[start.lang];
  const find = (selector) => root.querySelector(selector);
  const copyButton = find("[name=copy][value=result]");
  let result;

  function showCopied(isCopied) {
    copyButton?.classList.toggle("done", isCopied);
    copyButton?.replaceChildren(isCopied ? words.copied : words.copy);
  }

  function refresh() {
    const view = question(start, isCompact);
    result = view && answer(view);
    if (!root.hasAttribute("data-stale")) return; // What the build has rendered still holds.
    const [input, output] = [find("[data-role=input]"), find("[data-role=output]")];
    if (view) {
      fill(root, Object.entries(view));
      input.toggleAttribute("data-example", isExample(view, isCompact));
    }
    const label = words[find("[name=tool]:checked")?.value];
    if (label) input.closest(".section").querySelector("h2").textContent = input.ariaLabel = label;
    showCopied(false);
    root.dataset.stale = result === undefined || !output ? "" : "answered";
    output?.replaceChildren(result ?? "");
    output?.removeAttribute("data-more");
    find(".result + .counter")?.replaceChildren(result === undefined ? words.waiting : words.unchecked);
  }

  async function copy() {
    const action = start.early.at(-1);
    try {
      await navigator.clipboard.writeText(result);
    } catch {
      return; // Python will try again, and then offer the text to be copied by hand.
    }
    if (listening.signal.aborted) return;
    // Or else Python would overwrite what has been copied since.
    if (start.early.includes(action)) start.early.splice(start.early.indexOf(action), 1);
    showCopied(true);
  }

  const listening = new AbortController();
  root.addEventListener("input", refresh, listening);
  root.addEventListener(
    "click",
    ({ target }) => {
      const button = target.closest("button[name]");
      if (button && button !== copyButton) refresh();
      else if (button && result !== undefined) copy();
    },
    listening,
  );
  refresh();
  return { refresh, stop: () => listening.abort() };
}
