// What is too wide for the page: a table becomes a list, and the rest shows that it scrolls.
document.addEventListener("DOMContentLoaded", () => {
  const boxes = `.bd-article :is(div.math, .text_html, .text_latex, .mas713-result > div, pre,
    .wb-exercise table, .wb-preview, .pst-scrollable-table-container)`;
  const excess = (box) => box.scrollWidth - box.clientWidth;
  const overflows = (box) => excess(box) > 1;

  // A table headed by numbers is a row of data, which reads better scrolled.
  function stackable(box) {
    const table = box.matches("table") ? box : box.querySelector(":scope > table");
    const heads = table?.tHead?.rows[0].cells ?? [];
    return heads.length > 1 && /\p{L}/u.test(heads[1].textContent) ? table : null;
  }

  function stack(table) {
    table.classList.add("stacked");
    if (table.querySelector(".column-name")) return;
    for (const cell of table.querySelectorAll("tbody tr > *")) {
      const name = document.createElement("div");
      const value = document.createElement("div");
      name.className = "column-name";
      name.append(...table.tHead.rows[0].cells[cell.cellIndex].cloneNode(true).childNodes);
      value.append(...cell.childNodes);
      cell.append(name, value);
    }
  }

  // Each step takes all the boxes, so that the page is laid out only twice.
  function fit(changed) {
    const tabular = changed.filter(stackable);
    for (const box of tabular) stackable(box).classList.remove("stacked");
    tabular.filter(overflows).map(stackable).forEach(stack);
    for (const [box, hidden] of changed.map((box) => [box, excess(box)])) {
      box.classList.toggle("scrolls", hidden > 1);
      if (hidden > 0) box.tabIndex = 0; // The keyboard can then reach it, and scroll it.
      else box.removeAttribute("tabindex");
    }
  }

  const observer = new ResizeObserver((entries) =>
    requestAnimationFrame(() => fit(entries.map((entry) => entry.target))),
  );
  const watch = () => document.querySelectorAll(boxes).forEach((box) => observer.observe(box));
  watch();
  document.addEventListener("redrawn", watch);
  document.addEventListener(
    "scroll",
    ({ target }) => target.matches?.(".scrolls") && target.classList.toggle("scrolled", target.scrollLeft > 0),
    true,
  );

  // Printed sentences may wrap. Printed columns can't, so on a phone they shrink a little.
  for (const output of document.querySelectorAll(".cell_output pre")) {
    const lengths = output.textContent.split("\n").map((line) => line.length);
    if (/ {2}/.test(output.textContent)) output.style.setProperty("--columns", Math.max(...lengths));
    else output.classList.add("sentences");
  }
});
