// Stands in for any page while the server is out of reach, and opens the sheets that this phone has a copy of.

import { parse, pause, request } from "../page.js";
import { copies } from "./copies.js";
import { drawPanel } from "./panel.js";
import { make } from "./text.js";

const RETRY = 3000;

const root = document.documentElement;
const usable = copies().filter((copy) => copy.release === root.dataset.release);
let isOpen = false;

async function open(copy) {
  const page = parse(copy.html);
  isOpen = true;
  history.replaceState(null, "", copy.sheet);
  Object.assign(root.dataset, page.documentElement.dataset);
  document.title = page.title;
  document.body.replaceWith(page.body);
  const [{ refresh }] = await Promise.all([import("../live.js"), import("./sheet.js")]);
  drawPanel();
  refresh();
}

function list() {
  const link = (copy) => make("li", make("a", { href: copy.sheet }, copy.title));
  document.querySelector("#kept ul").replaceChildren(...usable.map(link));
  document.getElementById(usable.length ? "kept" : "none-kept").hidden = false;
}

async function leaveWhenConnected() {
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") await pause(RETRY); // it has just failed
  while (!isOpen) {
    const answer = await request("/healthz", { cache: "no-store" }).catch(() => null);
    if (answer?.text === "ok" && !isOpen) return location.reload();
    await pause(RETRY);
  }
}

// Followed as a link, it would need the server on plain HTTP.
document.addEventListener("click", (event) => {
  const copy = usable.find((each) => each.sheet === event.target.closest("a")?.pathname);
  if (!copy || isOpen) return;
  event.preventDefault();
  open(copy);
});

const wanted = usable.find((copy) => copy.doors.includes(location.pathname));
if (wanted) open(wanted);
else list();
if (location.pathname !== "/offline") leaveWhenConnected();
