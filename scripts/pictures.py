"""Photographs the fictional demo for the manual."""

from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.browser.chromium import HOST, launch
from tests.browser.hands import open_table, scan, tap_stacks
from tests.servers import ROOT, Server, link_in

FOLDER = ROOT / "docs" / "screenshots"


def photograph(browser: Browser, server: Server) -> None:
    site = f"http://{HOST}:{server.port}"
    desk = browser.new_page(base_url=site, viewport={"width": 1280, "height": 720})
    desk.goto(link_in(server.output))
    desk.click("main .btn-primary")
    for name, path in (
        ("board", "projector/?lang=en"),
        ("desk-fr", "desk/?lang=fr"),
        ("desk", "desk/?lang=en"),
    ):
        desk.goto(f"/events/finale/{path}")
        desk.wait_for_selector("time[data-state]")
        desk.screenshot(path=FOLDER / f"{name}.png", caret="initial")

    reader = browser.new_page(base_url=site, viewport={"width": 1280, "height": 900})
    for name, language in (("review", "en"), ("review-fr", "fr")):
        reader.goto(f"/events/finale/reviews/1/4/?lang={language}")
        reader.locator(".loss").first.click()
        reader.evaluate("scrollTo(0, 0)")
        reader.screenshot(path=FOLDER / f"{name}.png")

    desk.goto("/events/finale/desk/referees/")
    desk.fill("#id_name", "Noé")
    desk.keyboard.press("Enter")
    phone = scan(
        browser.new_page(base_url=site, viewport={"width": 390, "height": 720}),
        desk.input_value("#shown-link"),
    )
    for name, language in (("sheet", "en"), ("sheet-fr", "fr")):
        phone.goto(f"/events/finale/referee/?lang={language}")
        open_table(phone, 6)
        tap_stacks(phone, "45354")
        phone.evaluate("scrollTo(0, 0)")
        phone.screenshot(path=FOLDER / f"{name}.png", caret="initial")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, Server(scratch, "--demo") as demo, sync_playwright() as playwright:
        photograph(launch(playwright), demo)
