"""axe-core on every route that gives a page, in French, at a phone's width and at a laptop's."""

import pytest

from tests.builders import client_of
from tournament.models import Team

# Pages break anywhere so that a long name fits, which must never cut a score, a clock or an ordinary word.
CUT_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), cut = [];
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (text.data.includes("/")) continue;
        for (const word of text.data.matchAll(/\\d[\\d:,]*\\d|\\p{L}+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) cut.push(word[0]);
        }
    }
    return cut;
}"""


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_every_page_is_accessible_and_fits_its_screen(
    world, administrator, open_page, assert_accessible, shoot, size
):
    Team.objects.filter(name="Sud").update(
        name="Les Très Grands Artificiers Réunis de Saint-Remy-en-Bouzemont"
    )
    client, page = client_of(administrator), open_page(administrator, "fr", size)
    seen = 0

    def check(name):
        page.evaluate("document.querySelectorAll('details:not(.menu)').forEach(panel => panel.open = true)")
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
        assert page.evaluate(CUT_WORDS) == [], page.url
        shoot(page, f"{size}-{name}")

    for pattern, url in list(world.routes()):
        response = client.get(url)
        if response.status_code == 200 and response.content.startswith(b"<!doctype"):
            page.goto(url)
            check(pattern.name)
            seen += 1
    assert seen > 55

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
