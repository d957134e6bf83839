"""axe-core on every route that gives a page, in French, at a phone's width and at a laptop's."""

import pytest

from tests.browser.layout import every_page, layout_faults, unfold
from tests.builders import client_of, make_event


@pytest.mark.slow
def test_every_page_is_accessible(world, administrator, open_page, assert_accessible, shoot):
    make_event(administrator, slug="coming", full=["Nord"])
    client, page, faults = client_of(administrator), open_page(administrator, "fr"), []

    def check(name):
        unfold(page)
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            try:
                assert_accessible(page)
            except AssertionError as fault:
                faults.append(f"At {width} px: {fault}")
            shoot(page, f"{width}-{name}")
        faults.extend(f"{page.url}: {fault}" for fault in layout_faults(page))

    addresses = list(every_page(world, client))
    assert len(addresses) > 55
    for name, url in [*addresses, ("front", "/events/coming/")]:
        page.goto(url)
        check(name)

    for name, url, selector in (
        ("cards", "/events/final/desk/referees/", "[action$='/cards/']"),
        ("new-link", "/events/final/desk/referees/", "[action$='/link/']"),
        ("account-link", "/administration/", "[action$='/link/']"),
    ):
        page.goto(url)
        with page.expect_navigation():
            page.locator(selector).last.evaluate("form => form.submit()")
        check(f"posted-{name}")
    page.goto("/events/final/desk/files/replace/")
    content = client.get("/events/regional/desk/files/event.json").content.replace(b'"regional"', b'"final"')
    page.set_input_files("#file", {"name": "e.json", "mimeType": "application/json", "buffer": content})
    with page.expect_navigation():
        page.click("main .btn-primary")
    check("posted-event-file")

    page.context.clear_cookies()
    for number, url in enumerate(
        [
            "/",
            "/nowhere/",
            "/events/final/referee/",
            "/events/regional/projector/",
            *(f"/links/{kind}/dead/" for kind in ("team", "referee", "account")),
        ]
    ):
        page.goto(url)
        check(f"public-{number}")
    assert not faults, "\n".join(faults)
