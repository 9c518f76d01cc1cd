// Let any figure fill the window, and the screen where the browser allows it.
// In the gallery, the address says which figure is enlarged.
document.addEventListener("DOMContentLoaded", () => {
  const enlarged = () => document.querySelector(".book-figure.enlarged");

  function enlarge(figure) {
    // Hold its place, or the page behind would move.
    figure.parentElement.style.minHeight = `${figure.parentElement.offsetHeight}px`;
    figure.classList.add("enlarged");
    (figure.querySelector("input") ?? figure.querySelector(".figure-close")).focus();
  }

  function shrink() {
    const figure = enlarged();
    if (!figure) return;
    if (document.fullscreenElement) document.exitFullscreen();
    figure.classList.remove("enlarged");
    figure.parentElement.style.minHeight = "";
    figure.querySelector(".figure-open").focus({ preventScroll: true });
  }

  function open(figure) {
    if (figure == enlarged()) return;
    const card = figure.closest(".gallery-card");
    if (card) history.pushState(null, "", `#${card.id}`);
    enlarge(figure);
  }

  function close() {
    if (enlarged()?.closest(".gallery-card")) history.replaceState(null, "", location.pathname);
    shrink();
  }

  function followAddress() {
    const card = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    shrink();
    if (card?.matches(".gallery-card")) enlarge(card.querySelector("figure"));
  }

  for (const figure of document.querySelectorAll("figure.book-figure")) {
    figure.querySelector("img").insertAdjacentHTML("afterend", `<div class="figure-buttons">
      <button type="button" class="figure-open">Full screen</button>
      <button type="button" class="figure-close">Close</button></div>`);
    figure.classList.toggle("window-only", !document.fullscreenEnabled);
    figure.querySelector("img").addEventListener("click", () => open(figure));
    figure.querySelector(".figure-close").addEventListener("click", close);
    figure.querySelector(".figure-open").addEventListener("click", async () => {
      open(figure);
      if (document.fullscreenEnabled) await figure.requestFullscreen();
      figure.querySelector("input")?.focus();
    });
  }
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || close());
  document.addEventListener("keydown", (event) => event.key == "Escape" && close());
  // The page behind is hidden, so the focus mustn't wander into it.
  document.addEventListener("focusin", ({ target }) => {
    if (enlarged()?.contains(target) === false) enlarged().querySelector("input, .figure-close").focus();
  });
  window.addEventListener("hashchange", followAddress);
  followAddress();
});
