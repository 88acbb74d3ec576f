// Keeps a page up to date. The server answers 204 while nothing has changed.

import { live, request, show } from "./page.js";

const PAUSE = 2000;

async function refresh() {
  const seen = live().version;
  const url = new URL(location);
  url.searchParams.set("seen", seen);
  const { response, page } = await request(url);
  if (response.status >= 500) throw new Error(response.statusText);
  // Signed out, or the sheet or its link is gone: a reload says which.
  if (response.redirected || response.status === 404) location.reload();
  // A save may have overtaken this answer.
  else if (page && live().version === seen) show(page);
}

async function follow() {
  if (!document.hidden) {
    document.getElementById("offline").hidden = await refresh().then(() => true, () => false);
  }
  setTimeout(follow, PAUSE);
}

setTimeout(follow, PAUSE);
