// Shows what a deal comes to before it is saved. Every figure is the engine's.

import { typedIn } from "./fields.js";

const PLAIN = ["key", "number", "revision", "reason", "save_as", "declarer", "game", "matadors", "many"];

let asking;

function display(form, values) {
  const saidAlready = !("touched" in form.dataset) && form.querySelector(".problem")?.textContent === values.text;
  form.querySelector("#explanation").textContent = saidAlready ? "" : (values.text ?? "");
  for (const figure of form.querySelectorAll("[data-figure]")) figure.textContent = values[figure.dataset.figure] ?? "";
}

/** An ordinary game's figures came with the page, so they need no network. */
function ordinary(form, typed) {
  const table = form.querySelector("#ordinary");
  if (!table || [...typed].some(([name, value]) => value && !PLAIN.includes(name))) return {};
  const game = typed.get("game");
  return JSON.parse(table.textContent)[game === "null" ? game : game + Math.abs(typed.get("matadors"))] ?? {};
}

export async function preview(form) {
  const typed = typedIn(form);
  const known = ordinary(form, typed);
  display(form, known);
  asking?.abort();
  asking = new AbortController();
  try {
    const response = await fetch(`${form.dataset.preview}?${typed}`, { signal: asking.signal });
    display(form, { ...known, ...(await response.json()) });
  } catch {
    // Overtaken or offline. Saving checks the deal in any case.
  }
}
