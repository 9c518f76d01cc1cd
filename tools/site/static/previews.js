// Show the statement or equation behind a reference: on hover, on focus or at a tap.
document.addEventListener("DOMContentLoaded", () => {
  const LABEL = /^#(def|thm|lem|cor|prop|ex|eq)-/;
  const GAP = 8;
  const box = Object.assign(document.createElement("div"), { id: "preview", popover: "manual" });
  let shown, timer, byTouch;

  function reference({ target }) {
    const link = target.closest?.(".bd-article a");
    return link && LABEL.test(link.hash) && !box.contains(link) ? link : null;
  }

  async function show(link) {
    clearTimeout(timer);
    shown = link;
    const html = (await loadData("previews"))[link.hash.slice(1)];
    await MathJax.startup.promise;
    if (shown !== link || !html) return;
    MathJax.typesetClear([box]);
    box.innerHTML = `${html}<a class="preview-go">Go there</a>`;
    box.lastChild.href = link.href;
    link.closest(".bd-article").append(box);
    box.showPopover();
    MathJax.typeset([box]);
    place(link.getBoundingClientRect());
  }

  function place({ left, top, bottom }) {
    const { clientWidth, clientHeight } = document.documentElement;
    const [above, below] = [top - 2 * GAP, clientHeight - bottom - 2 * GAP];
    box.style.maxHeight = `${Math.max(above, below)}px`;
    const { offsetWidth: width, offsetHeight: height } = box;
    box.style.left = `${Math.max(GAP, Math.min(left - width / 3, clientWidth - width - GAP))}px`;
    box.style.top = `${scrollY + (height <= below ? bottom + GAP : top - GAP - height)}px`;
  }

  function hide() {
    clearTimeout(timer);
    shown = null;
    box.remove();
  }

  function soon(action) {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  }

  addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const link = reference(event);
    if (box.contains(event.target) || (link && link === shown)) clearTimeout(timer);
    else soon(link ? () => show(link) : hide);
  });
  addEventListener("focusin", (event) => {
    const link = reference(event);
    if (link?.matches(":focus-visible")) show(link);
    else if (!link && !box.contains(event.target)) hide();
  });
  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  addEventListener("keydown", (event) => {
    byTouch = false;
    if (event.key === "Escape") hide();
  });
  // A first tap shows it, and a second goes there.
  addEventListener("click", (event) => {
    const link = reference(event);
    if (link && byTouch && link !== shown) {
      event.preventDefault();
      show(link).catch(() => location.assign(link.href));
    } else if (event.target.closest("a") || !box.contains(event.target)) setTimeout(hide);
  });
});
