// embed.html tells its host how tall it is. The height is all that it ever sends.

export function reportHeight() {
  function report() {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    if (self.frameElement) fit(frameElement, height); // only a host on the same origin allows this
    else parent.postMessage({ type: "urlchips:height", height }, "*");
  }
  new ResizeObserver(report).observe(document.documentElement);
  addEventListener("message", ({ data, source }) => {
    if (source === parent && data?.type === "urlchips:measure") report();
  });
}

export function fit(frame, height) {
  frame.style.boxSizing = "content-box";
  frame.style.height = `${height}px`;
}
