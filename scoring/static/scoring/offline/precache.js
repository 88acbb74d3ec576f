// Opening a sheet without a connection takes the shell, its files and the engine's tables.

import { request } from "../../core/http.js";
import { releaseOf } from "../../core/page.js";
import { copies, keepCopy, startOf } from "./copies.js";

const SHELL = "/offline";

async function fetchShell() {
  const { document: shell } = await request(SHELL, { cache: "no-store" });
  return { release: releaseOf(shell), files: JSON.parse(shell.getElementById("files").textContent) };
}

/** Plain HTTP has only the browser's own cache. See serves_offline_shell in scoring/views/offline.py. */
async function inBrowserCache(start) {
  // This comes first, because a "reload" that fails takes with it what the cache had.
  const { files } = await fetchShell();
  const doors = [SHELL, ...start.doors].map((door) =>
    request(door, { cache: "reload", headers: { "X-Shell": "1" } }),
  );
  await Promise.all([...doors, ...files.map(async (file) => (await fetch(file)).blob())]);
}

/** The old release stays until the new one is whole, with a new copy of each sheet. */
async function update() {
  const { release, files } = await fetchShell();
  const stale = copies().filter((copy) => copy.release !== release);
  const pages = await Promise.all(stale.map((copy) => request(copy.sheet)));
  const tables = pages.map((answer) => startOf(answer.document)?.tables).filter(Boolean);
  const cache = await caches.open(release);
  await cache.addAll([...new Set([...files, ...tables]), new Request(SHELL, { cache: "reload" })]);
  stale.forEach((copy, at) => keepCopy(copy.sheet, pages[at].document));
  for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
}

async function forTheWorker(start) {
  await navigator.serviceWorker.register("/worker.js");
  const cacheName = releaseOf(document);
  const has = (url) => caches.match(url, { cacheName, ignoreVary: true });
  if (!(await has(SHELL)) || (await caches.keys()).length > 1) await update();
  if (start && (await has(SHELL)) && !(await has(start.tables)))
    await (await caches.open(cacheName)).add(start.tables);
}

/** `start` is that of the sheet on this page, if there is one. This throws if the network fails. */
export async function precache(start) {
  if (navigator.serviceWorker) await forTheWorker(start);
  else if (start) await inBrowserCache(start);
  return true;
}
