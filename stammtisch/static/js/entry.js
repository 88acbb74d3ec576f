// The form for a deal: keeps what is typed, and sends it until the server has answered.

import { forgetDraft, keepDraft, restoreDraft } from "./draft.js";
import { request, show } from "./page.js";
import { preview } from "./preview.js";

const RETRY = 3000;
const DOUBLE_TAP = 400;

let retry;
let answered = -Infinity;
let answering = false;

const form = () => document.getElementById("deal");
const isSaved = (key, page) => page.getElementById("live").dataset.saved.split(" ").includes(key);

function begin() {
  clearTimeout(retry);
  if (!form()) return;
  if ("typed" in form().dataset) keepDraft(form());
  else if (restoreDraft(form(), (key) => isSaved(key, document))) form().dataset.typed = "";
  if ("typed" in form().dataset || form().elements.revision.value) preview(form());
}

async function send(sent, body) {
  clearTimeout(retry);
  sent.setAttribute("aria-busy", "true");
  try {
    const { response, page } = await request(sent.getAttribute("action"), { method: "POST", body });
    if (response.status > 500) throw new Error(response.statusText); // a proxy that cannot get through
    if (sent.isConnected) receive(response, page);
  } catch {
    if (!sent.isConnected) return; // the live view has shown in the meantime that it arrived
    document.getElementById("unsent").hidden = false;
    // The form's key makes this safe, even if only the answer was lost.
    retry = setTimeout(() => send(sent, body), RETRY);
  } finally {
    sent.removeAttribute("aria-busy");
  }
}

function receive(response, page) {
  document.getElementById("unsent").hidden = true;
  if (response.redirected && page) forgetDraft();
  if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  if (!page) return void (document.getElementById("failed").hidden = false);
  answering = true;
  show(page);
  answering = false;
  answered = performance.now();
  if (response.ok) scrollTo(0, 0);
  else form()?.querySelector(".verdict").scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  if (form().hasAttribute("aria-busy") || performance.now() - answered < DOUBLE_TAP && !isTouched()) return;
  const body = new URLSearchParams(new FormData(form()));
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  send(form(), body);
});

// The second half of a double tap lands on the next deal's form, which nobody has touched.
const isTouched = () => "touched" in form().dataset;

document.addEventListener("input", (event) => {
  if (!form()?.contains(event.target)) return;
  // What was being retried is no longer what the form says.
  clearTimeout(retry);
  document.getElementById("unsent").hidden = true;
  Object.assign(form().dataset, { typed: "", touched: "" });
  keepDraft(form());
  preview(form());
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-clear]")) forgetDraft();
});

// News from another phone must not wipe out a half-typed deal.
document.addEventListener("beforeswap", (event) => {
  if (event.target.id !== "entry" || answering || !form() || !("typed" in form().dataset)) return;
  if (!isSaved(form().elements.key.value, event.detail)) event.preventDefault();
});

document.addEventListener("swapped", (event) => event.target.id === "entry" && begin());

begin();
