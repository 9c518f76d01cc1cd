// Centring a numbered equation pads it by the number's width, which a phone can't spare.
if (matchMedia("(max-width: 30rem)").matches) window.MathJax.svg = { displayAlign: "left" };

// The theme's drawers stay open over the section that was chosen in them. Closing one
// gives the focus back to its button, which would scroll, so it closes first.
document.addEventListener("click", ({ target }) => {
  target.closest("dialog[id$='sidebar-modal'] a[href]")?.closest("dialog").close();
});
