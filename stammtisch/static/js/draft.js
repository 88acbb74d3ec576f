// A half-typed deal outlives a reload, a locked phone and a closed tab.

const NAME = `draft:${location.pathname}`;

const fields = (form) => [...form.elements].filter((field) => field.name && field.matches("input, select"));

function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // blocked or full: the form works without a draft
  }
}

export const forgetDraft = () => storage((store) => store.removeItem(NAME));

export function keepDraft(form) {
  const typed = new URLSearchParams(new FormData(form));
  typed.delete("csrfmiddlewaretoken");
  storage((store) => store.setItem(NAME, typed));
}

/** Brings back its number and key as well, so that the server can tell whether it is still news. */
export function restoreDraft(form, isSaved) {
  const typed = new URLSearchParams(storage((store) => store.getItem(NAME)) ?? "");
  if (!typed.has("key") || isSaved(typed.get("key"))) {
    forgetDraft();
    return false;
  }
  for (const field of fields(form)) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = typed.getAll(field.name).includes(field.value);
    else if (typed.has(field.name)) field.value = typed.get(field.name);
    if (field.closest("details") && typed.get(field.name)) field.closest("details").open = true;
  }
  return true;
}
