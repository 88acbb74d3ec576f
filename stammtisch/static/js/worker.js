// The service worker. It answers from what offline/stock.js has stored, and so is the same in every release.

const PATIENCE = 5000; // milliseconds; bad Wi-Fi rarely refuses, it just never answers
const OPENS_OFFLINE = /^\/(sheets\/[^/]+|table\/[^/]+|offline)?$/;

const stored = (url) => caches.match(url, { ignoreVary: true });

async function pageOrShell(request) {
  // From 502 on, it is a proxy that cannot get through.
  const page = fetch(request);
  const answered = page.then((response) => (response.status < 502 ? response : null)).catch(() => null);
  const late = new Promise((resume) => setTimeout(resume, PATIENCE));
  const mayGiveUp = OPENS_OFFLINE.test(new URL(request.url).pathname);
  return (await (mayGiveUp ? Promise.race([answered, late]) : answered)) ?? (await stored("/offline")) ?? page;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrShell(request));
  else if (new URL(request.url).pathname.startsWith("/kept/")) {
    event.respondWith(stored(request).then((file) => file ?? fetch(request)));
  }
});
