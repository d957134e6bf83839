"""Reads a line's status from its status columns, including yes-or-no ones such as “Payé ?”."""

import re
from functools import lru_cache

from tournament.team_import.team_lists.cells import read_status
from tournament.team_import.team_lists.findings import short
from tournament.team_import.team_lists.headers import words

_YES = {"oui", "yes", "x", "true", "vrai", "1", "o", "y"}
_NO = {"non", "no", "false", "faux", "0", "n"}
_LEAVES = re.compile(r"annul\w+|cancel\w*|rembours\w+|refund\w*|supprime\w*|deleted|desist\w+|forfait")
_STAYS = re.compile(
    r"payee?|paid|paiement|payment|reglee?|confirm\w+|validee?|validation|presente?|presence|attend(ing|ance)?"
    r"|particip(e|ez|erez|eras|ation|ate|ating)|venez|viendrez|coming|rsvp|actif|active|inscrite?|registered"
)
_FILLER = re.compile(
    r"vous|tu|je|i|you|will|can|are|is|be|serez|etes|a|ete|e|au|le|la|l|de|du|the|votre|your|ma|my|still|toujours"
    r"|tournoi|tournament|event|evenement|inscription|registration|commande|order|billet|ticket|recu|received"
    r"|statut|status|etat|montant|amount|date"
)
_STATUS_TITLES = {"statut", "status", "etat"}
# The statuses, starting with the one that most surely keeps a line out of the draw.
_BY_WEIGHT = ("cancelled", "excluded", "withdrawn", "waiting", "active")


@lru_cache(maxsize=512)
def meaning_of_yes(title: str) -> str | None:
    """The status that a yes means under this title, or None.

    It is “active” under “Payé ?”, “cancelled” under “Remboursé”, and “waiting” under “Liste d'attente”.
    """
    if read_status(title) == "waiting":
        return "waiting"
    found = [word for word in words(title) if not _FILLER.fullmatch(word)]
    if found and all(map(_LEAVES.fullmatch, found)):
        return "cancelled"
    return "active" if found and all(map(_STAYS.fullmatch, found)) else None


def asks_about_leaving(title: str) -> bool:
    """Whether a title mentions cancelling or the waiting list.

    A yes under it proves nothing: this is true of “Souhaitez-vous annuler ?” and of “Assurance annulation”.
    """
    return any(map(_LEAVES.fullmatch, words(title))) or read_status(title) == "waiting"


def read_tick(cell: str) -> bool | None:
    """True for a yes, False for a no or a zero amount, None for anything else."""
    found = words(cell)
    if found and all(word.strip("0") in ("", "eur") for word in found):
        return False
    if len(found) == 1 or (found and found[0] in ("oui", "yes", "non", "no")):
        return True if found[0] in _YES else False if found[0] in _NO else None
    return None


def status_under(title: str, cell: str) -> str | None:
    """The status that a filled cell gives its line, or None if the organiser must say."""
    tick = read_tick(cell)
    if tick is None:
        return read_status(cell)
    if tick:
        return meaning_of_yes(title)
    return "active" if asks_about_leaving(title) else None


def status_text(title: str, cell: str) -> str:
    """How a status cell is quoted to the organiser.

    A tick is quoted with its column's title. A refund's dates or reasons are all quoted as the title alone.
    """
    if read_tick(cell) is not None:
        return f"{short(title)} {cell}"
    is_detail = asks_about_leaving(title) and not read_status(cell) and not {*words(title)} & _STATUS_TITLES
    return f"{short(title)} …" if is_detail else cell


def weightiest(statuses: list[str]) -> str:
    """Of a line's statuses, the one that counts: a paid ticket that was then refunded does not play."""
    return min(statuses, key=_BY_WEIGHT.index, default="active")
