"""Drawing each round of a 500-team final, from the organiser's click to the tables being saved."""

from collections.abc import Iterator
from time import perf_counter

from scripts.benchmarks.stage import played_final
from tests.servers import first_administrator, load_event


def measure() -> Iterator[str]:
    with played_final(2) as server:
        desk, seconds = first_administrator(server), []
        load_event(server, 500, slug="large", drawn=False)
        for round in range(1, 5):
            start = perf_counter()
            desk.post(f"/events/large/desk/rounds/{round}/draw/")
            seconds.append(f"{perf_counter() - start:.2f} s")
            assert 'id="table-500"' in desk.get(f"/events/large/draw/{round}/").text
    yield f"500 teams, rounds 1 to 4: {', '.join(seconds)}"
