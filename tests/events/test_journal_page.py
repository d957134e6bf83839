from datetime import UTC, datetime

from tests.builders import drawn, enter, make_referee


def test_the_journal_gives_the_events_own_time_and_shortens_a_long_author(desk, regional):
    drawn(regional, 1)
    enter(make_referee(regional, "<Marie-Hélène> de La Rochefoucauld-Liancourt"), 20)
    regional.event.journal.update(at=datetime(2055, 4, 30, 22, 5, 9, tzinfo=UTC))
    page = desk.get("/events/regional/desk/journal/?lang=fr").text
    assert "1er mai 00:05:09" in page
    assert '<bdi translate="no">&lt;Marie-Hélène&gt; de La Rochefou…</bdi>' in page
