// For a host page: lets embed.html frames from another origin set their height.
import { fit } from "./frame.js";

const frames = () => document.querySelectorAll("iframe[src*='embed.html']");

addEventListener("message", ({ data, source }) => {
  if (data?.type !== "urlchips:height" || !Number.isFinite(data.height)) return;
  for (const frame of frames()) {
    if (frame.contentWindow === source) fit(frame, data.height);
  }
});

// A frame that was quicker than this script has reported to nobody.
for (const frame of frames()) frame.contentWindow?.postMessage({ type: "urlchips:measure" }, "*");
