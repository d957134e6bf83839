"""The referee's sheet, offline entry, a confirmation and the live board, in Firefox and in WebKit."""

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from scoring.models import Sheet
from tests.browser.other_browsers import SITE, WiFi, firefox, webkit
from tests.builders import drawn, enter
from tournament.events.events import announce
from tournament.events.referees import issue_card

pytestmark = [pytest.mark.other_browsers, pytest.mark.slow]


class Phone:
    def __init__(self, driver, wifi):
        self.driver, self.wifi = driver, wifi

    def until(self, condition, what):
        patience = WebDriverWait(self.driver, 30, 0.1, ignored_exceptions=[WebDriverException])
        return patience.until(lambda driver: condition(), what)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        def tapped():
            self.driver.execute_script(
                "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", self.find(selector)
            )
            self.find(selector).click()
            return True

        self.until(tapped, f"tap on {selector}")

    def sees(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"“{text}” in {selector}")

    def send_sheet(self, table, tops):
        self.tap(f".table-list a[href$='/tables/{table}/']")
        for colour, top in zip("KRBYG", tops, strict=True):
            self.tap(f"#table-view [name={colour}][value='{top}']")
        self.tap("#table-view .sheet > button")
        self.sees("#read-back .big-figure", str(sum(map(int, tops))))
        self.tap("#read-back [value=yes]")


@pytest.fixture(params=[firefox, webkit])
def phone(request, live_server, regional):
    drawn(regional)
    with WiFi(live_server.thread.port) as wifi, request.param(wifi) as driver:
        driver.set_window_size(500, 900)
        yield Phone(driver, wifi)


def scores():
    return [sheet.score for sheet in Sheet.objects.order_by("pk")]


def test_sheets_are_saved_with_the_network_and_without(phone, regional, referee, desk):
    phone.driver.get(f"{SITE}/links/referee/{issue_card(regional, referee.staff)}/?lang=en")
    phone.tap("main .btn-primary")
    assert phone.driver.execute_script("return isSecureContext") is False
    phone.send_sheet(1, "45354")
    phone.sees("#receipts", "the score of 21 is saved")
    assert Sheet.objects.get().stacks == {"K": 4, "R": 5, "B": 3, "Y": 5, "G": 4}

    phone.wifi.is_up = False
    phone.send_sheet(2, "55555")
    phone.send_sheet(3, "44444")
    phone.sees("#unsent", "Table 3")
    assert scores() == [21]

    phone.wifi.is_up = True
    phone.until(lambda: not phone.find("#unsent").is_displayed(), "the waiting sheets leave")
    assert scores() == [21, 25, 20]

    phone.driver.add_cookie({"name": "sessionid", "value": desk.cookies["sessionid"].value, "path": "/"})
    phone.driver.get(f"{SITE}/events/regional/desk/referees/")
    phone.tap("[action$='/cards/'][data-confirm] button")
    phone.tap("#confirmation [data-answer=yes]")
    phone.sees(".cards", "Rémi")


def test_the_board_follows_the_room_and_comes_back_after_a_cut(phone, regional):
    phone.driver.get(f"{SITE}/events/regional/?lang=en")
    phone.driver.execute_script("window.isFirstLoad = true")
    enter(regional, 23, 1, 1)
    phone.sees(".standings", "23")
    phone.wifi.is_up = False
    phone.sees("#live", "No connection")
    announce(regional, "Pause de dix minutes")
    phone.wifi.is_up = True
    phone.sees("body", "Pause de dix minutes")
    assert phone.driver.execute_script("return window.isFirstLoad")
