"""Seeded damage to each kind of file gives a result or a message, and never a traceback."""

import copy
import json
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from games.hanabi import hanab_live
from games.hanabi.deal_file import read_deal
from games.hanabi.generation import generate
from games.rounds.formats import Variant
from tests.builders import client_of
from tests.team_import.team_files import FILES
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.event_files.format.exporting import export_event
from tournament.event_files.format.importing import details_in, import_event
from tournament.event_files.format.nodes import parse
from tournament.team_import.team_lists.reading import read_spreadsheet

ODD = [
    None,
    True,
    -1,
    0,
    1,
    3,
    2**70,
    1.5,
    float("inf"),
    "",
    "\0",
    "\ud800",
    "%(x)s",
    "x" * 2000,
    [],
    [[]],
    [None],
    {},
    {"team": []},
]
ODD += ["Nord", "waiting", "closed", "0001-01-01T00:00:00+23:00", "9999-12-31", {"player": 99}, ["play", -1]]


def damaged_bytes(content, random):
    content = bytearray(content)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(content) + 1)
        junk = random.choice([b"", b'"', b";", b"\n", b"\0", b"\xff\xfe", b"[" * 3000, random.randbytes(3)])
        content[start : start + random.choice([0, 1, 1, 9, 999])] = junk
    return bytes(content)


def places(value):
    for key in (
        value if isinstance(value, dict) else range(min(len(value), 5)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def damaged_json(document, random):
    document = copy.deepcopy(document)
    parent, key = random.choice(list(places(document)))
    parent[key] = random.choice(ODD)
    return json.dumps(document).encode()


def outcomes(read, damage, rounds):
    """How many files were read, and how many refused."""
    refused = 0
    for seed in range(rounds):
        try:
            read(damage(Random(seed)))
        except Refusal as refusal:
            refused += bool(say(refusal).encode())
        except Exception as error:
            error.add_note(f"With seed {seed}.")
            raise
    return rounds - refused, refused


@pytest.mark.slow
def test_damaged_deals():
    deck, par = generate(Variant.AVALANCHE, Random(1))
    game = hanab_live.export(deck, par.line)
    assert all(outcomes(read_deal, lambda random: damaged_bytes(str(deck).encode(), random), 1500))
    assert all(outcomes(read_deal, lambda random: damaged_bytes(json.dumps(game).encode(), random), 500))
    assert all(outcomes(read_deal, lambda random: damaged_json(game, random), 500))


@pytest.mark.slow
def test_damaged_spreadsheets():
    def read(content):
        found = read_spreadsheet(content)
        assert all(say(remark.message) for remark in found.problems + found.notices)

    assert all(outcomes(read, lambda random: damaged_bytes(random.choice(list(FILES.values())), random), 400))


@pytest.mark.slow
def test_damaged_event_files_are_refused_or_give_an_event_whose_pages_work(full_world, administrator):
    files, desk = (
        [export_event(actor.event) for actor in (full_world.final, full_world.regional)],
        client_of(administrator),
    )

    def read(content):
        with transaction.atomic():
            file = parse(content)
            import_event(None, file, replace(details_in(file), slug="copy"))
            for page in ("", "desk/", "desk/journal/", "desk/files/event.json"):
                assert desk.get(f"/events/copy/{page}").status_code == 200
            transaction.set_rollback(True)

    assert all(outcomes(read, lambda random: damaged_json(random.choice(files), random), 150))
    assert outcomes(read, lambda random: damaged_bytes(json.dumps(files[1]).encode(), random), 200)[1]
