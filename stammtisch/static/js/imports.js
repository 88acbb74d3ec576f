// Says that a file is too large before it has crawled through the Wi-Fi.

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  target.parentElement.querySelector(".note.error")?.remove();
  if (target.files[0]?.size > Number(target.dataset.most)) {
    const note = Object.assign(document.createElement("p"), { className: "note error", role: "alert" });
    note.textContent = target.dataset.tooLarge;
    target.after(note);
    target.value = "";
  }
});
