// Registers the service worker, and shows when the site works offline or has a newer build.

export async function keepOffline(site) {
  const workers = navigator.serviceWorker; // missing on plain http, other than on this machine
  if (!workers) return;
  const page = document.documentElement;
  const askForBuild = () => workers.controller?.postMessage("build");
  workers.onmessage = ({ data }) => {
    if (data.site === site) page.dataset.offline = data.build === page.dataset.build ? "ready" : "outdated";
  };
  workers.oncontrollerchange = askForBuild;
  try {
    const registration = await workers.register(`${site}sw.js`);
    askForBuild();
    // After a forced reload there is no controller, though all is stored.
    if (!workers.controller && registration.active?.state === "activated") page.dataset.offline = "ready";
  } catch (error) {
    console.warn("urlchips won't work offline:", error);
  }
}
