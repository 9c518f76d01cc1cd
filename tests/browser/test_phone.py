"""Using a page on a phone. `test_pages.py` checks that every page fits one."""

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}


def test_the_contents_drawer_closes_on_the_section_chosen(visit):
    page = visit("chapters/welcome.html", viewport=PHONE)
    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Three ways").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("h2", has_text="Three ways")).to_be_in_viewport()


def test_a_wide_table_is_a_list_only_while_it_does_not_fit(visit):
    page = visit("chapters/11-profile-likelihood.html", viewport=PHONE)
    table = page.locator("#summary table")
    last = table.locator("td").last
    expect(last.get_by_text("its mean")).to_be_visible()
    box = last.bounding_box()
    assert box["x"] + box["width"] <= PHONE["width"]
    page.set_viewport_size({"width": 1280, "height": 700})
    expect(table.locator("thead")).to_be_visible()
    expect(last.get_by_text("its mean")).to_be_hidden()


def test_a_tap_gives_a_picture_its_own_size_and_keeps_its_slider_in_reach(visit):
    page = visit("chapters/welcome.html", viewport=PHONE, has_touch=True)
    figure = page.locator("figure.explorer")
    picture = figure.locator("img")
    picture.tap()
    assert picture.bounding_box()["width"] == 640
    figure.evaluate("figure => figure.scrollTo({left: 640, behavior: 'instant'})")
    assert round(picture.bounding_box()["x"]) == PHONE["width"] - 640
    expect(figure.get_by_role("slider")).to_be_in_viewport(ratio=1)
    figure.get_by_role("button", name="Close").tap()
    assert picture.bounding_box()["width"] < PHONE["width"]
