// Taking a page away: on paper, or as its notebook.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details.sd-dropdown:not([open])");
  const show = (open) => folded.forEach((proof) => (proof.open = open));
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
});

// From disk a page may neither download nor fetch a file, but it may load a script.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.btn-download-source-button");
  if (!link) return;
  event.preventDefault();
  document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js` }));
});

function saveSource(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
