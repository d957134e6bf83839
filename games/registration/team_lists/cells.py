"""What the cells under the header mean: lists of players, pairs, statuses and blanks in disguise."""

import re

from games.registration.team_lists.headers import words
from tournament.core.names import name_key, tidy

_NOBODY = re.compile(r"[-—_/.?]*|n/a|aucune?|neant|personne|\(?vide\)?")
_FIRM_SEPARATOR = re.compile(r"[\n\r;|•]|(?<!\d)/|\s[-–—]\s")
_CONJUNCTION = re.compile(r"\s(?:et|and)\s|[&+]")
_BULLET = re.compile(r"^(?:\d[.)]|[-*])\s")
_PAIRS = {"a": "A", "1": "A", "b": "B", "2": "B"}
_STATUS_WORDS = {
    "active": "active actif inscrit inscrite registered confirme confirmee confirmed ok lice",
    "withdrawn": "withdrawn retire retiree retrait forfait abandon desiste desistee desistement "
    "annule annulee cancelled canceled",
    "excluded": "excluded exclu exclue disqualifie disqualifiee disqualified",
}
_STATUSES = {word: status for status, known in _STATUS_WORDS.items() for word in known.split()}
EMAIL = re.compile(r"(?<![^\s<>,;:/()])[^\s@<>,;:/()]+@[^\s@<>,;:/().]+(?:\.[^\s@<>,;:/().]+)+")


def value(cell: str) -> str:
    """The tidy text, or nothing where a dash or “n/a” stands for an empty cell."""
    return "" if not cell or _NOBODY.fullmatch(name_key(cell)) else tidy(cell)


def split_players(cell: str) -> list[str] | None:
    """None where commas could as well part players as last names from first names."""
    groups = _names(_FIRM_SEPARATOR.split(cell))
    people = _names([name for group in groups for name in _CONJUNCTION.split(group)])
    pieces = _names([piece for name in people for piece in name.split(",")])
    each_has_one_comma = len(people) > 1 and all(name.strip(",").count(",") == 1 for name in people)
    if not each_has_one_comma or (len(people) == 2 and all(" " in piece for piece in pieces)):
        return pieces
    return None if len(people) == 2 else people


def read_pair(cell: str) -> str | None:
    found = [word for word in words(cell) if word not in ("pair", "paire")]
    return _PAIRS.get(found[0]) if len(found) == 1 else None


def read_status(cell: str) -> str | None:
    found = [word for word in words(cell) if word not in ("en", "e", "equipe", "team")]
    if {"liste", "attente"} <= set(found) or {"waiting", "list"} <= set(found):
        return "waiting"
    return _STATUSES.get(found[0]) if len(found) == 1 else None


def is_data(cell: str) -> bool:
    """True of numbers, dates, phone numbers, addresses and ticks, which name no player."""
    key = name_key(cell)
    return "@" in key or key in ("oui", "non", "yes", "no", "true", "false") or not any(map(str.isalpha, key))


def _names(pieces: list[str]) -> list[str]:
    return [name for piece in pieces if (name := value(_BULLET.sub("", piece.strip())))]
