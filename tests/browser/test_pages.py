"""Every built page, as a reader's browser shows it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tools.build import built_pages

PHONE = {"width": 375, "height": 700}

UNFOLD = "document.querySelectorAll('article details').forEach(d => d.open = true)"
TWO_PAINTS = "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  const notProse = "pre, code, script, style, mjx-container";
  article.querySelectorAll(notProse).forEach(element => element.remove());
  return article.textContent;
}"""
MATHJAX_ERRORS = """
[...document.querySelectorAll("g[data-mjx-error], mjx-container [fill=red]")]
  .map(e => e.dataset.mjxError ?? e.closest("mjx-container").textContent)"""
# Only a formula nearly as wide as the screen should be scaled down to fit.
SHRUNKEN_MATHS = """
[...document.querySelectorAll("span.math mjx-container > svg")]
  .filter(svg => svg.checkVisibility())
  .filter(svg => svg.getBoundingClientRect().width
    < 0.9 * Math.min(svg.width.baseVal.value, 250))
  .map(svg => svg.parentElement.textContent)"""
# The theme clips what sticks out, so the page's own width would never show it.
STICKING_OUT = """
[...document.querySelectorAll("article *:not(svg *, mjx-assistive-mml *)")]
  .filter(element => {
    if (element.getBoundingClientRect().right <= innerWidth + 1) return false;
    let box = element;
    while ((box = box.parentElement).tagName != "ARTICLE")
      if (["auto", "scroll"].includes(getComputedStyle(box).overflowX)) return false;
    return element.checkVisibility();
  }).map(element => element.outerHTML.slice(0, 100))"""
# Axe's time goes by the number of elements, and most are in formulas and code. So a
# formula keeps only its size and text, and each colour of code stays in one place.
THIN_OUT = """() => {
  for (const inside of document.querySelectorAll("mjx-container > *"))
    inside.replaceChildren(inside.textContent);
  const seen = new Set(), repeats = [];
  for (const token of document.querySelectorAll("article .highlight span[class]")) {
    const around = token.closest(".highlight").parentElement.className;
    const kind = [token.className, around, token.checkVisibility()].join();
    seen.has(kind) ? repeats.push(token) : seen.add(kind);
  }
  // Only now, or the page would be styled again for each.
  repeats.forEach(token => token.replaceWith(...token.childNodes));
  document.querySelectorAll("article pre").forEach(code => code.normalize());
}"""
SILENTLY_CUT = """
[...document.querySelectorAll("article *:not(svg *, mjx-container, mjx-container *)")]
  .filter(box => box.scrollWidth > box.clientWidth + 1 && !box.matches("textarea"))
  // A formula's hidden copy, for screen readers, may be wider than its drawing.
  .filter(box => !box.matches("span.math")
    || box.querySelector("svg").getBoundingClientRect().width > box.clientWidth + 1)
  .filter(box => getComputedStyle(box).overflowX != "visible")
  .filter(box => box.checkVisibility({ opacityProperty: true }))
  .filter(box => !getComputedStyle(box, "::after").content.includes("›"))
  .map(box => box.outerHTML.slice(0, 100))"""
# Only a row of data, headed by numbers, may scroll.
WIDE_TABLES = """
[...document.querySelectorAll("article table")]
  .filter(table => table.closest(".scrolls"))
  .map(table => table.querySelector("tr").innerText)
  .filter(heads => !/\\t\\s*[-\\d]/.test(heads))"""


def settle(page):
    """Wait while what is too wide is found, restacked and measured again."""
    page.evaluate(TWO_PAINTS)
    page.evaluate(TWO_PAINTS)


def raw_markup(page):
    return re.findall(r".{0,30}(?:\\[a-zA-Z(\[]|\$|:::).{0,30}", page.evaluate(PROSE))


def serious_violations(page):
    page.evaluate(THIN_OUT)
    scope = {"include": ["article"], "exclude": ["mjx-container"]}
    # Preloading would fetch the style sheets, which a page opened from disk may not.
    options = {"preload": False, "resultTypes": ["violations"]}
    found = Axe().run(page, scope, options).response["violations"]
    return [
        f"{violation['id']}: {node['html'][:100]} {node['failureSummary']}"
        for violation in found
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]


def stuck_sliders(page):
    """Move each slider by keyboard, and list those that change nothing."""
    stuck = []
    for explorer in page.locator("figure.explorer:not(.gallery *)").all():
        picture = explorer.locator("img")
        size = picture.evaluate("img => [img.naturalWidth, img.naturalHeight]")
        assert size[0] >= 2 * picture.bounding_box()["width"]
        for slider in explorer.get_by_role("slider").all():
            opening, shown = slider.input_value(), picture.evaluate("img => img.src")
            pictures, readouts = {shown}, set()
            for key in ("Home", "ArrowRight", "End"):
                slider.press(key)
                pictures.add(
                    picture.evaluate("img => img.decode().then(() => img.src)")
                )
                readouts.add(slider.get_attribute("aria-valuetext"))
            if len(pictures) == 1 or len(readouts) == 1:
                stuck.append(picture.get_attribute("alt"))
            slider.fill(opening)
            assert picture.evaluate("img => img.src") == shown
    return stuck


# One visit does every check, because typesetting a chapter takes seconds.
@pytest.mark.parametrize("name", built_pages())
def test_page(visit, name):
    page = visit(name, color_scheme="light", reduced_motion="reduce")
    page.evaluate(UNFOLD)
    page.evaluate(TWO_PAINTS)
    found = {
        "raw markup": raw_markup(page),
        "MathJax errors": page.evaluate(MATHJAX_ERRORS),
        "stuck sliders": stuck_sliders(page),
        "axe, light desktop": serious_violations(page),
    }
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("html[data-theme=dark]")
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    settle(page)
    found["axe, dark phone"] = serious_violations(page)
    found["wider than a phone"] = page.evaluate(STICKING_OUT)
    found["silently cut"] = page.evaluate(SILENTLY_CUT)
    found["table that scrolls"] = page.evaluate(WIDE_TABLES)
    found["shrunken formula"] = page.evaluate(SHRUNKEN_MATHS)
    report = [f"{kind}: {item}" for kind, items in found.items() for item in items]
    assert not report, "\n".join(report)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_checks_notice_planted_faults(visit):
    page = visit("chapters/welcome.html", viewport=PHONE)
    page.evaluate(
        r"""() => {
          const article = document.querySelector("article");
          article.insertAdjacentHTML("beforeend", `<p>$x$</p>
            <p style="width:500px;color:#eee">faint and wide</p>
            <div style="overflow:auto"><p style="width:500px">1.00</p></div>
            <div class="scrolls"><table><tr><th>model<th>mean</table></div>
            <p class="math">\\(\\nosuchmacro\\) \\(x^1^2\\)</p>`);
          // A copy of an explorer has no listener.
          const explorer = article.querySelector(".explorer");
          explorer.replaceWith(explorer.cloneNode(true));
          return MathJax.typesetPromise().then(() => {});
        }"""
    )
    assert raw_markup(page)
    assert len(page.evaluate(MATHJAX_ERRORS)) == 2
    assert stuck_sliders(page)
    assert serious_violations(page)
    assert page.evaluate(STICKING_OUT)
    assert page.evaluate(SILENTLY_CUT)
    assert page.evaluate(WIDE_TABLES)
