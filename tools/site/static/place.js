// Land on a link's target, and come Back to the same line with the same proofs open.
// The browser can do neither, since typesetting moves everything after it has tried.
history.scrollRestoration = "manual";
document.addEventListener("DOMContentLoaded", () => {
  const all = (selector) => [...document.querySelectorAll(`.bd-article ${selector}`)];
  const folds = all(":is(details.sd-dropdown, details.hide)");
  const blocks = all(":is(section, .sd-summary-content) > :not(section)");
  const top = (block) => block.getBoundingClientRect().top;
  let settled = false;
  let timer;

  function remember() {
    clearTimeout(timer);
    if (!settled) return;
    const block = blocks.findLastIndex((b) => b.checkVisibility() && top(b) <= innerHeight / 4);
    const offset = block < 0 ? -scrollY : top(blocks[block]);
    const place = { open: folds.map((fold) => fold.open), block, offset };
    history.replaceState({ ...history.state, place }, "");
  }

  function rememberSoon() {
    clearTimeout(timer);
    timer = setTimeout(remember, 150);
  }

  function go() {
    clearTimeout(timer);
    const place = history.state?.place;
    if (place) {
      folds.forEach((fold, k) => (fold.open = place.open[k]));
      const now = blocks[place.block] ? top(blocks[place.block]) : -scrollY;
      return scrollBy({ top: now - place.offset, behavior: "instant" });
    }
    const target = document.querySelector(":target");
    for (const fold of folds) fold.open ||= fold.contains(target);
    target?.scrollIntoView({ behavior: "instant" });
  }

  go();
  // A reader who has started to move is left alone.
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (settled = true), { passive: true });
  Promise.resolve(window.MathJax?.startup?.promise).then(() => {
    if (!settled) go();
    settled = true;
  });
  addEventListener("popstate", (event) => (event.state?.place ? go() : clearTimeout(timer)));
  addEventListener("hashchange", go);
  addEventListener("filled", go); // The search page has its results.
  addEventListener("scroll", rememberSoon);
  addEventListener("toggle", rememberSoon, true);
  addEventListener("click", remember, true);
});
