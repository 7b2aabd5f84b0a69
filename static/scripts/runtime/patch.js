// Python's handle on morphdom. Its callbacks run for each node, too often to cross into Python.
import morphdom from "morphdom";

export function patch(element, html) {
  morphdom(element, html, { onBeforeElUpdated: needsUpdate });
}

function needsUpdate(old, fresh) {
  if (old.tagName === "TEXTAREA") {
    // Python fills text areas itself, so that the caret and the browser's undo survive.
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    return false;
  }
  // Python fills this too, with the part of a long result that isn't shown.
  if (old.className === "rest" && fresh.className === "rest") return false;
  if (old.tagName === "DETAILS" && old.open && old.className === fresh.className) fresh.open = true;
  // What the user did to a field isn't among its attributes, so equal nodes may still differ.
  return !old.isEqualNode(fresh) || [old, ...old.querySelectorAll("input, option")].some(isStale);
}

const isStale = (field) =>
  field.checked !== field.defaultChecked ||
  field.selected !== field.defaultSelected ||
  (field.className === "cell" && field.value !== field.defaultValue);
