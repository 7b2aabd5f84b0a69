// Until Python takes over, the address and the heading follow the tabs, so that Back stays on the site.

/** Relative addresses would follow the page's as it changes. */
export function fixAddresses() {
  for (const within of [document, document.querySelector("template#preloads").content]) {
    for (const link of within.querySelectorAll("header a, footer a, .manual a, link[href]:not([rel=stylesheet])")) {
      link.href = new URL(link.getAttribute("href"), location.href);
    }
  }
}

/** Until the returned function is called. The footer has each page's address and heading. */
export function followTabs(root) {
  const pages = [...document.querySelectorAll("footer [data-page]")];
  const isHere = (page) => page.pathname === location.pathname.replace(/index\.html$/, "");
  const listening = new AbortController();
  root.addEventListener(
    "change",
    ({ target }) => {
      const page = target.name === "tool" && pages.find(({ dataset }) => dataset.page === target.value);
      if (!page) return;
      document.title = document.querySelector("h1").textContent = page.textContent;
      if (isHere(page)) return;
      history.replaceState(history.state, "", location.pathname + location.search);
      history.pushState(null, "", page.pathname + location.search);
    },
    listening,
  );
  const tabHere = () => root.querySelector(`[name=tool][value=${pages.find(isHere)?.dataset.page}]`);
  addEventListener("popstate", () => location.hash || tabHere()?.click(), listening);
  return () => listening.abort();
}
