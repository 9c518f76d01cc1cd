"""An explorer on a projector."""

import pytest
from playwright.sync_api import expect

GALLERY = "chapters/appendix/explorers.html"
PROJECTOR = {"width": 1920, "height": 1080}
# The picture keeps its shape inside its box.
DRAWN = """img => img.decode().then(() => {
  const scale = Math.min(img.width / img.naturalWidth, img.height / img.naturalHeight);
  return { scale, area: scale ** 2 * img.naturalWidth * img.naturalHeight };
})"""


@pytest.mark.both_ways
def test_an_address_fills_the_screen_and_takes_the_keys(visit):
    page = visit(f"{GALLERY}#02-by-hand", viewport=PROJECTOR)
    figure = page.locator(".enlarged")
    picture, sliders = figure.locator("img"), figure.get_by_role("slider")
    mean, variance = (int(slider.input_value()) for slider in sliders.all())

    picture.click()  # The keys must work though this takes the focus away.
    for key in ("ArrowRight", "PageDown", "ArrowLeft", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    # The second slider has four positions.
    frame = 4 * (mean + 1) + variance + 1
    expect(picture).to_have_attribute("src", f"../../explorers/02-by-hand/{frame}.webp")

    figure.get_by_role("button", name="Full screen").click()
    expect(page.locator(":fullscreen")).to_have_count(1)
    drawn = picture.evaluate(DRAWN)
    assert drawn["scale"] <= 1
    assert drawn["area"] > 0.8 * 1920 * 1080

    figure.get_by_role("button", name="Close").click()
    expect(page.locator(".enlarged, :fullscreen")).to_have_count(0)
    assert page.url.endswith(GALLERY)

    page.get_by_role("link", name="Bias against variance").click()
    expect(page.locator("[id='01-shrinkage'] .enlarged")).to_be_visible()
    page.go_back()
    expect(figure).to_have_count(0)


def test_closing_a_figure_returns_to_the_same_place(visit):
    page = visit("chapters/welcome.html", viewport={"width": 375, "height": 700})
    picture = page.locator("figure img")
    picture.scroll_into_view_if_needed()
    place = picture.bounding_box()
    picture.click()
    expect(page.locator(".enlarged")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    assert picture.bounding_box() == place
