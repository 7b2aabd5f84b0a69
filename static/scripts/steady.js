// Keeps the widget in use where it is on the screen while others above it grow.
// A browser's own scroll anchoring doesn't at the top of a page, and Safari has none.
let used, top;
const measure = () => (top = used?.getBoundingClientRect().top);

const observer = new ResizeObserver((entries) => {
  if (used?.isConnected && entries.some(({ target }) => target !== used)) {
    for (let box = used; (box = box.assignedSlot ?? box.parentElement ?? box.getRootNode().host); ) {
      box.scrollBy({ top: used.getBoundingClientRect().top - top, behavior: "instant" });
    }
  }
  measure();
});
addEventListener("scroll", measure, { capture: true, passive: true });

export function keepSteady(widget) {
  observer.observe(widget);
  for (const kind of ["pointerdown", "focusin", "input"]) widget.addEventListener(kind, use, { capture: true });
}

export const release = (widget) => observer.unobserve(widget);

function use({ currentTarget }) {
  used = currentTarget;
  measure();
}
