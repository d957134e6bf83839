"""The first board after a new sheet, one request at a time, in floor requests."""

from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

from scripts.benchmarks.stage import BOARD, ENTRIES, GZIP, floor_beside, played_final
from tests.servers import first_administrator, open_tables

PASSES = 80


def milliseconds(connection: HTTPConnection, path: str) -> float:
    start = perf_counter()
    connection.request("GET", path, headers=GZIP)
    response = connection.getresponse()
    assert response.read()
    assert response.status == 200
    return (perf_counter() - start) * 1000


def measure() -> Iterator[str]:
    renders, floors = [], []
    with played_final() as server, floor_beside(server) as floor:
        desk = first_administrator(server)
        tables = open_tables(desk, "final")[:PASSES]
        with (
            closing(HTTPConnection("127.0.0.1", server.port)) as board,
            closing(HTTPConnection("127.0.0.1", floor.port)) as bare,
        ):
            for table in tables:
                assert desk.post(ENTRIES, key=table["game"], score=30, reason="x", **table).status == 200
                renders.append(milliseconds(board, BOARD))
                floors.append(median(milliseconds(bare, "/") for _ in range(25)))
    render, unit = median(renders), median(floors)
    yield f"first render after a sheet: {render:.1f} ms, {render / unit:.1f} floor requests of {unit:.2f} ms"
