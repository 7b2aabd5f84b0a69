// Registers the service worker, and shows when the site works offline or has a newer build.

export function keepOffline(site) {
  const workers = navigator.serviceWorker; // missing on plain http, other than on this machine
  if (!workers) return;
  const page = document.documentElement;

  async function check() {
    try {
      // Not the controller: there is none after a forced reload, and it may belong to a copy further up.
      const { active } = await workers.register(`${site}sw.js`);
      if (active) return active.postMessage("build");
    } catch (error) {
      console.warn("urlchips won't work offline:", error);
    }
    delete page.dataset.offline;
  }

  workers.onmessage = ({ data }) => {
    if (data.site !== site) return;
    if (data.isStored) page.dataset.offline = data.build === page.dataset.build ? "ready" : "outdated";
    else delete page.dataset.offline;
  };
  workers.oncontrollerchange = check;
  // Any page on this origin can delete the cache or the worker, and no event tells of that.
  for (const kind of ["focus", "online", "visibilitychange"]) {
    addEventListener(kind, () => document.hidden || check());
  }
  check();
}
