"""A small event file, and helpers that edit, parse and import such documents."""

import copy
import json
from dataclasses import replace

from tournament.core.journal import worded_entries
from tournament.event_files.format.importing import details_in, import_event
from tournament.event_files.format.nodes import parse

SMALL = {
    "format": 1,
    "slug": "club",
    "name": "Club",
    "phase": "regional",
    "date": "2055-04-10",
    "teams": [{"name": "Nord", "players": ["A", "B", "C", "D"]}, {"name": "Duo", "players": ["E", "F"]}],
    "rounds": [
        {
            "seating": "teams",
            "variant": "five-colours",
            "tables": [
                {
                    "pairs": [{"team": "Nord", "pair": "A"}, {"team": "Nord", "pair": "B"}],
                    "sheet": {"referee": "R", "score": 21},
                },
                {"pairs": [None, {"team": "Duo", "pair": "A"}], "sheet": {"referee": "R", "score": 0}},
            ],
        }
    ],
}


def node(document):
    return parse(json.dumps(document).encode())


def load(document, slug=None):
    file = node(document)
    return import_event(None, file, replace(details_in(file), slug=slug or document["slug"])).event


def edited(document, path, value):
    document = copy.deepcopy(document)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    place = document
    for step in steps:
        place = place[step]
    place[last] = value
    return document


def story(event):
    return [
        (told.at, told.author, told.text)
        for told in worded_entries(
            event, event.journal.exclude(code__in=["event.imported", "event.replaced"])
        )
    ]
