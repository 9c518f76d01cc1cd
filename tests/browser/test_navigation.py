from playwright.sync_api import expect


def test_the_index_leads_to_the_welcome_page(visit):
    page = visit("chapters/welcome.html")
    page.goto(page.url.replace("chapters/welcome.html", "index.html"))
    page.wait_for_url("**/chapters/welcome.html")


def test_search_finds_a_chapter(visit):
    page = visit("chapters/welcome.html")
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type("Cramér")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?q=*")
    page.locator("#search-results a").first.click()
    expect(page.locator("article h1")).to_contain_text("Cramér")


def test_the_menu_opens_on_a_phone(visit):
    page = visit("chapters/welcome.html", viewport={"width": 375, "height": 700})
    link = page.locator(".bd-docs-nav a[href^='01-']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    link.click()
    page.wait_for_url("**/01-estimators.html")
