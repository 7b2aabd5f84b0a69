// For a host page: lets embed.html frames from another origin set their height.
import { fit } from "./frame.js";

addEventListener("message", ({ data, source }) => {
  if (data?.type !== "urlchips:height" || !Number.isFinite(data.height)) return;
  for (const frame of document.querySelectorAll("iframe[src*='embed.html']")) {
    if (frame.contentWindow === source) fit(frame, data.height);
  }
});
