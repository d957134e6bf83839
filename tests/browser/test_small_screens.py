"""Every page fits the narrowest phones, in French and with long names."""

from django.db.models import F, Value
from django.db.models.functions import Concat
from django.utils import timezone

from tests.board.pages import edit
from tests.browser.hands import open_table, tap_stacks
from tests.browser.layout import every_page, layout_faults, unfold
from tests.builders import client_of, drawn, make_event
from tournament.models import Championship, Event, Player, Staff, Team


def lengthen_names():
    for model, words in (
        (Team, " Artificiers Réunis de Saint-Remy-en-Bouzemont et d’ailleurs"),
        (Player, " Marie-Clémentine de La Tour du Pin-Chambly"),
        (Staff, " Jean-Barthélemy de Castelnau-Montratier"),
        (Event, " du championnat de France, au musée de la carte à jouer"),
        (Championship, " et des pays francophones, saison 2054-2055"),
    ):
        model.objects.update(name=Concat(F("name"), Value(words)))
    Team.objects.filter(number=1).update(name="W" * 60)


def test_no_page_overflows_or_clips_at_320_or_360_pixels(world, administrator, open_page, shoot):
    coming = make_event(administrator, slug="coming", full=["Nord"], half=["Duo"])
    long = "Maison des associations de Saint-Remy-en-Bouzemont-Saint-Genest-et-Isson"
    edit(
        coming,
        venue=long,
        town=long,
        fee=long,
        public_contact="x" * 60 + "@example.org",
        programme=f"- {long}",
    )
    edit(coming, sign_up_open=True, capacity=2, date=timezone.localdate())
    lengthen_names()
    page = open_page(administrator, "fr", "phone")
    addresses = list(every_page(world, client_of(administrator)))
    assert len(addresses) > 55
    addresses += [("podium", "/events/regional/projector/"), ("regional", "/events/regional/")]
    addresses += [("front", "/events/coming/"), ("front-embed", "/events/coming/embed/")]
    faults = {}
    for name, url in addresses:
        page.goto(url)
        unfold(page)
        for width in (360, 320):
            page.set_viewport_size({"width": width, "height": 700})
            page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
            if found := layout_faults(page):
                faults[f"{url} at {width}"] = found[:5]
        shoot(page, f"320-{name}")
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())


def test_the_read_back_of_a_score_fits(regional, organiser, open_page, shoot):
    drawn(regional)
    page = open_page(organiser, "fr", "phone")
    page.goto("/events/regional/referee/")
    open_table(page, 1)
    tap_stacks(page, "45354")
    page.click("#table-view .sheet > button")
    page.wait_for_selector("#read-back[open]")
    for width in (1280, 360, 320):
        page.set_viewport_size({"width": width, "height": 700})
        shoot(page, f"read-back-{width}")
        assert layout_faults(page) == []
