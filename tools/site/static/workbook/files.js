// Export and import, and the warning that only an export will keep the work.
(() => {
  const LARGEST_FILE = 20e6;
  const TROUBLES = {
    refused: "This browser isn't letting the book save your work.",
    full: "This browser's storage is full, so new work isn't being saved.",
  };
  const warning = wb.make("div", { className: "wb-warning", role: "alert" });
  let exported;

  wb.views.push(() => {
    const trouble = wb.record.trouble();
    if (!wb.changed(warning, trouble)) return;
    if (!trouble) return warning.remove();
    warning.replaceChildren(
      `${TROUBLES[trouble]} Export it before you leave this page.`,
      wb.make("button", { type: "button", className: "wb-button wb-export" }, "Export my work"));
    document.body.append(warning);
  });

  addEventListener("beforeunload", (event) => {
    if (wb.record.hasUnsaved() && exported !== wb.record.toFile()) event.preventDefault();
  });

  wb.on("click", ".wb-export", () => {
    exported = wb.record.toFile();
    const href = URL.createObjectURL(new Blob([exported], { type: "application/json" }));
    const download = wb.store.file ?? `mas713-record-${new Date().toLocaleDateString("sv")}.json`;
    wb.make("a", { href, download }).click();
  });

  wb.on("change", ".wb-import", async (input) => {
    const [file] = input.files, report = document.querySelector(".wb-imported");
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error("It is far too large to be a record.");
      const changes = wb.record.fromFile(await file.text());
      report.textContent = changes ? `Imported ${wb.count(changes, "item")} from ${file.name}.`
        : `${file.name} holds nothing newer than what is here.`;
    } catch (error) {
      report.textContent = `${file.name} was not imported, and nothing has changed. ${error.message}`;
    }
    input.value = "";
  });
})();
