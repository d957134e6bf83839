"""Lending, as the two organisers and a spectator see it."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.builders import enter
from tests.lending.conftest import wire  # noqa: F401
from tournament.models import Event
from tournament.web.access import organiser_of


def confirm(page, label):
    page.get_by_role("button", name=label).click()
    page.click("#confirmation [data-answer=yes]")


@pytest.mark.parametrize("width", [320, 1280])
def test_an_event_goes_to_the_laptop_and_comes_back(
    open_page,
    regional,
    organiser,
    administrator,
    wire,  # noqa: F811
    assert_accessible,
    shoot,
    width,
):
    def look(page, name):
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        shoot(page, f"lending-{name}-{width}")

    size = {"viewport": {"width": width, "height": 700}}
    site, laptop, home = (open_page(user, **size) for user in (organiser, administrator, None))
    site.goto("/events/regional/desk/files/")
    look(site, "files")
    site.get_by_role("link", name="Play on a laptop").click()
    look(site, "offer")
    site.get_by_role("button", name="Play on a laptop").click()
    link = site.input_value("#shown-link")
    look(site, "link")

    laptop.goto("/administration/borrow/")
    laptop.fill("[name=link]", link)
    laptop.get_by_role("button", name="Borrow the event").click()
    expect(laptop.locator("main")).to_contain_text("must start with https://")
    look(laptop, "borrow")
    laptop.fill("[name=link]", link.replace("http:", "https:"))
    laptop.get_by_role("button", name="Borrow the event").click()
    line = laptop.locator("#site-status")
    expect(line).to_contain_text("Sending to the site…")
    actor = organiser_of(administrator, Event.objects.get(slug="regional-2"))
    enter(actor, 21)
    wire.sync(actor)
    expect(line).to_contain_text("The site is up to date.")
    look(laptop, "desk")
    site.goto("/events/regional/desk/")
    expect(site.locator("#tables")).to_be_hidden()
    look(site, "lent")
    home.goto("/events/regional/sign-up/")
    look(home, "sign-up")

    home.goto("/events/regional/")
    expect(home.locator("#live")).to_have_text("Live")
    wire.fault = "down"
    wire.sync(actor)
    Event.objects.filter(slug="regional").update(heard_at=timezone.now() - timedelta(hours=1), revision="0")
    expect(home.locator("#live")).to_contain_text("Last update: ")
    look(home, "silent")
    expect(line).to_contain_text("The site cannot be reached.")
    look(laptop, "outage")

    wire.fault = ""
    confirm(laptop, "Give it back")
    expect(line).to_contain_text("Unlock this copy")
    wire.sync(actor)
    expect(line).to_contain_text("Given back.")
    look(laptop, "given-back")
    expect(site.locator("#tables")).to_be_visible()
