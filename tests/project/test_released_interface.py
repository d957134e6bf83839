"""The addresses, commands and flags that users were given are still offered."""

import json
import re

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from tests.stored import STORED
from tests.world import route_patterns

RELEASED = json.loads((STORED / "interface.json").read_text(encoding="utf-8"))


def test_released_routes_remain():
    routes = {"/" + re.sub(r"<.*?>", "<>", route) for route, _ in route_patterns(get_resolver().url_patterns)}
    assert set(RELEASED["routes"]) - routes == set()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_released_flags_remain(command):
    parser = load_command_class(get_commands()[command], command).create_parser("", command)
    assert set(RELEASED["flags"][command]) - set(parser._option_string_actions) == set()
