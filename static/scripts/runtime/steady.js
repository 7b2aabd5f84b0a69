// Keeps the widget in use where it is on the screen while others above it grow.
// A browser's own scroll anchoring doesn't at the top of a page, and Safari has none.

/** Returns the function that takes on a widget. `used` is the one that was touched first. */
export function steadying(used) {
  let top;
  const measure = () => (top = used.getBoundingClientRect().top);
  const use = ({ currentTarget }) => ((used = currentTarget), measure());
  const observer = new ResizeObserver((entries) => {
    if (!used.isConnected || entries.every(({ target }) => target === used)) return;
    for (let box = used; (box = box.assignedSlot ?? box.parentElement ?? box.getRootNode().host); ) {
      box.scrollBy({ top: used.getBoundingClientRect().top - top, behavior: "instant" });
    }
  });
  addEventListener("scroll", measure, { capture: true, passive: true });
  addEventListener("resize", measure);
  measure();
  return (widget) => {
    observer.observe(widget);
    for (const kind of ["pointerdown", "focusin"]) widget.addEventListener(kind, use, { capture: true });
  };
}
