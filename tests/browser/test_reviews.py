from playwright.sync_api import expect

from games.deals.deals import release_deals
from games.hanabi.review.losses import review
from tests.browser.hands import follow, press
from tests.browser.layout import layout_faults
from tests.builders import drawn
from tests.reviews.builders import play_recorded_round, review_in_this_process
from tournament.core.jobs import run_due_jobs


def test_a_table_reads_its_review_on_a_small_phone(open_page, final, monkeypatch, assert_accessible, shoot):
    review_in_this_process(monkeypatch)
    found = review(play_recorded_round(final, recorded=range(1, 6))[1])
    page = open_page(language="fr", size="phone", viewport={"width": 320, "height": 640})
    turn, move = page.locator(".turn:visible"), found.losses[0].step + 1

    def look(name):
        assert layout_faults(page) == []
        assert_accessible(page)
        shoot(page, name)

    page.goto("/events/final/reviews/1/1/")
    expect(page.locator(".empty")).to_contain_text("en cours de calcul")
    run_due_jobs()
    page.locator(".loss").first.click()
    expect(turn).to_contain_text(f"Coup {move}")
    look("review")
    page.locator("[data-step-chart]").click(position={"x": 2, "y": 80})
    expect(turn).to_contain_text("Coup 1 ")
    expect(turn).to_be_in_viewport()
    follow(page, f"Coup {move}")

    turn.get_by_role("link", name="Voir la meilleure suite").click()
    press(page, "Précédent")
    expect(turn).to_contain_text(f"Score {found.losses[0].was}")
    look("better-line")
    page.go_back()
    expect(turn).to_contain_text(f"Coup {move}")
    page.get_by_role("slider").fill("7")
    page.reload()
    expect(turn).to_contain_text("Coup 7")

    follow(page, "La donne et les autres tables")
    expect(page.locator(".table-end")).to_have_count(5)
    look("released-deal")
    release_deals(final, drawn(final), False)
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator(".playing-card:visible, .reach-chart:visible")).to_have_count(0)
    expect(page.get_by_text("connexion")).to_have_count(0)
    release_deals(final, drawn(final))
    expect(turn).to_have_count(1)
