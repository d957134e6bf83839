"""Pages give way to saves, but never for long."""

from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

from tournament.project.servers import priority


def test_a_page_waits_until_the_save_is_done(monkeypatch):
    monkeypatch.setattr(priority, "_SECONDS", 600)
    first = priority.SavesFirst()
    with ThreadPoolExecutor(1) as pool:
        with first.saving():
            page = pool.submit(first.give_way)
            assert wait([page], timeout=0.05).not_done
        assert wait([page], timeout=60).done


def test_a_long_import_keeps_no_page_waiting(monkeypatch):
    monkeypatch.setattr(priority, "_SECONDS", 600)
    first = priority.SavesFirst()
    with ThreadPoolExecutor(1) as pool, first.saving():
        later = priority.time.monotonic() + 601
        monkeypatch.setattr(priority, "time", SimpleNamespace(monotonic=lambda: later))
        assert wait([pool.submit(first.give_way)], timeout=60).done
