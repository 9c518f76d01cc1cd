// Say how much is answered, and whether the answer file has it all.
wb.on("click", ".wb-export", () => wb.record.set("saved", {})); // Before files.js saves it.
wb.on("input", ".wb-box", () => document.querySelector(".wb-imported").replaceChildren());
wb.views.push(() => {
  const answers = wb.record.under("answer/").map(([, entry]) => entry);
  const count = answers.filter(({ text }) => text?.trim()).length, saved = wb.record.get("saved").at;
  const standing = document.querySelector(".standing");
  const words = `${count} of ${wb.all(".wb-box").length} answered. ` + (!saved ? "No answer file yet."
    : answers[0]?.at > saved ? "Changed since you saved: save again." : `Hand in ${wb.store.file}`);
  if (wb.changed(standing, words)) standing.textContent = words;
});
