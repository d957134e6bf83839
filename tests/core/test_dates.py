"""In French, the first of a month is “1er”."""

import datetime
import re

import pytest
from django.template import Context, Template
from django.utils import translation

from tournament.core.language import written_date
from tournament.models import Event

FIRST = datetime.date(2055, 3, 1)


@pytest.mark.parametrize(
    ("language", "value", "format", "expected"),
    [
        ("fr", FIRST, "DATE_FORMAT", "1er mars 2055"),
        ("fr", FIRST.replace(day=21), "DATE_FORMAT", "21 mars 2055"),
        ("fr", FIRST, "j N", "1er mars"),
        ("fr", datetime.datetime.combine(FIRST, datetime.time(9)), "DATETIME_FORMAT", "1er mars 2055, 09:00"),
        ("fr", FIRST, "Y-m-d", "2055-03-01"),
        ("fr", FIRST, "SHORT_DATE_FORMAT", "01/03/2055"),
        ("en", FIRST, "j F", "1 March"),
    ],
)
def test_code_and_templates_write_a_date_alike(language, value, format, expected):
    with translation.override(language):
        rendered = Template("{% load hanabi %}{{ value|written_date:format }}").render(
            Context({"value": value, "format": format})
        )
        assert (written_date(value, format), rendered) == (expected, expected)


@pytest.mark.parametrize("page", ["", "desk/"])
def test_a_french_page_has_it(regional, desk, page):
    Event.objects.update(date=FIRST)
    text = desk.get(f"/events/regional/{page}", headers={"Accept-Language": "fr"}).text
    assert ("1er mars 2055" in text, "1 mars" in text) == (True, False)


def test_no_template_writes_a_day_with_djangos_own_filter(settings):
    names_the_day = re.compile(r"""(\|date(?![\w:])|(\|date:|{% now )["'](DATE|[^"']*j))""")
    templates = (settings.ASSETS_DIR / "templates").rglob("*.*")
    assert [path.name for path in templates if names_the_day.search(path.read_text(encoding="utf-8"))] == []
