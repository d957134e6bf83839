"""What release 1.0.0 offered to programs is still offered."""

import ast
import importlib
import inspect
import json
import re
import subprocess
import sys
from collections import Counter

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from tests.servers import ROOT
from tests.world import route_patterns

RELEASED = json.loads((ROOT / "tests" / "stored" / "interface-1.0.0.json").read_text(encoding="utf-8"))


def misfit(function, released):
    """Why a released call would fail today. `*name` was keyword-only, and `name=` could be left out."""
    signature = inspect.signature(function)
    positional = [each.strip("=") for each in released if not each.startswith("*")]
    if list(signature.parameters)[: len(positional)] != positional:
        return "its positional parameters differ"
    names = [each.strip("*=") for each in released]
    required = [each.strip("*") for each in released if not each.endswith("=")]
    # Placing the first ones by position covers those that cannot be named.
    for given in (names, required):
        leading = [name for name in given if name in positional]
        try:
            signature.bind(*leading, **{name: name for name in given if name not in leading})
        except TypeError as error:
            return str(error)
    return None


def test_a_changed_signature_is_noticed():
    assert misfit(lambda a, b=1, *, c=2: None, ["a", "*c="]) is None
    assert misfit(lambda a, b: None, ["a"]) == "missing a required argument: 'b'"
    assert misfit(lambda a: None, ["a", "*c="]) == "got an unexpected keyword argument 'c'"
    assert misfit(lambda b, a: None, ["a", "b"]) == "its positional parameters differ"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_released_functions_and_classes_take_the_same_calls():
    lost = {}
    for key, parameters in RELEASED["names"].items():
        module, name = key.split(":")
        found = getattr(importlib.import_module(module), name, None)
        if fault := ("gone" if found is None else parameters is not None and misfit(found, parameters)):
            lost[key] = fault
    assert lost == {}


def test_released_routes_remain():
    routes = {"/" + re.sub(r"<.*?>", "<>", route) for route, _ in route_patterns(get_resolver().url_patterns)}
    assert set(RELEASED["routes"]) - routes == set()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_released_flags_remain(command):
    parser = load_command_class(get_commands()[command], command).create_parser("", command)
    assert set(RELEASED["flags"][command]) - set(parser._option_string_actions) == set()


def test_an_old_name_is_the_new_thing_and_warns_its_importer():
    program = """
import games.pairing
from games import meetings
from games.hanabi.engine import Line
from games.hanabi.engine import LineOfPlay
import games.seating.pairing
assert games.pairing is games.seating.pairing and meetings is games.seating.meetings and Line is LineOfPlay
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr.splitlines() == [
        "<string>:2: DeprecationWarning: games.pairing is deprecated: use games.seating.pairing.",
        "<string>:3: DeprecationWarning: games.meetings is deprecated: use games.seating.meetings.",
        "<string>:4: DeprecationWarning: games.hanabi.engine.Line is deprecated: "
        "use games.hanabi.engine.LineOfPlay.",
    ]
    assert done.returncode == 0


def public_definitions(tree):
    """Top-level functions and classes, but for those that a decorator or Django registers."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            decorators = " ".join(map(ast.unparse, node.decorator_list))
            if node.name != "Command" and not re.search(r"\b(register|api|router)\.", decorators):
                yield node


def interface_words(node):
    """The names in a definition's bases and annotations, which its users meet."""
    parts = [*getattr(node, "bases", ())]
    for each in ast.walk(node):
        parts += [getattr(each, "annotation", None), getattr(each, "returns", None)]
    return set(re.findall(r"\w+", " ".join(ast.unparse(part) for part in parts if part)))


def test_a_new_name_that_only_its_own_module_uses_is_private():
    """Or the next release would have to keep it."""
    files = [
        path
        for folder in ("tournament", "games", "scoring", "scripts", "tests")
        for path in (ROOT / folder).rglob("*.py")
    ]
    words = {
        path: set(re.findall(r"\w+", path.read_text(encoding="utf-8")))
        for path in [*files, ROOT / "pyproject.toml"]
    }
    users = Counter(word for each in words.values() for word in each)
    released = {key.split(":")[1] for key in RELEASED["names"]}
    needless = []
    for path in files:
        if not {"scripts", "tests", "migrations", "models"} & set(path.relative_to(ROOT).parts):
            nodes = list(public_definitions(ast.parse(path.read_text(encoding="utf-8"))))
            met = released.union(*map(interface_words, nodes))
            needless += [
                f"{path.relative_to(ROOT)}:{node.name}"
                for node in nodes
                if users[node.name] == 1 and node.name not in met
            ]
    assert not needless, "\n".join(needless)
