"""Parses the cells under the header: names, lists of names, pairs, phone numbers and placeholders."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from tournament.core.names import checked_name, name_key, tidy
from tournament.core.refusal import Refusal
from tournament.team_import.team_lists.headers import words

# Matched against `name_key`, which has no spaces or accents. “Info Requested” is Eventbrite's blank.
_NOBODY = re.compile(
    r"[-—_/.?]*|\(?(n/a|aucune?|neant|personne|vide|none|nobody|tb[acd]|inforequested|anonymous|anonyme"
    r"|informations?demandees?|a(definir|determiner|confirmer|venir)|(toute?|jeviens)?seul(e|\(e\))?|alone"
    r"|(je)?(nesaispas|n'enaipas|n'aipas|cherche(un|des)|pasencore|pasde(partenaire|binome)).*"
    r"|(i'm|iam)?lookingfor.*|(i)?don'?t(know|have).*|no(one|partner|teammate)(yet)?|notyet)\)?[.!]?"
)
_NO_TEAM = re.compile(r"(pasd'|sans|no|without)(equipe|team)(yet)?|solo|individu[ae]l(le)?|non?")
_FIRM_SEPARATOR = re.compile(r"[\n\r;|•]|(?<!\d)/|\s[-–—]\s")
_CONJUNCTION = re.compile(r"\s(?:et|and)\s|[&+]")
_BULLET = re.compile(r"^(?:\d[.)]|[-*])\s")
_PAIRS = {"a": "A", "1": "A", "b": "B", "2": "B"}
EMAIL = re.compile(r"(?<![^\s<>,;:/()\[\]])[^\s@<>,;:/()\[\]]+@[^\s@<>,;:/().]+(?:\.[^\s@<>,;:/().\[\]]+)+")
_PHONE = r"(?<![\w+])\+?\d(?:[ .-]?\d){8,13}\b"
_BRACKETS = re.compile(r"[(\[<][^()\[\]<>]*[)\]>]")
_CONTACT_DETAIL = re.compile(f"{EMAIL.pattern}|{_PHONE}")
_NUMBER_WITHOUT_ITS_ZERO = re.compile(r"(33)?([1-9]\d{8})(?:[.,]0+)?")
_PARTICLES = re.compile("de|du|des|d|la|le|van|von|der|den|da|di|dos|del|el|al|ben")
_NOT_IN_NAMES = re.compile(
    r"\b(les|the|une?|en|et|pas|sans|avec|par|pour|of|to|by|for|with|not?|non|oui|yes|je|i|tarif|billet|ticket"
    r"|admission|entree|pass|bird|carte|card|order|commande|inscription|registration|equipe|team|club|hanabi"
    r"|tournoi|tournament|championnat|eventbrite|helloasso|media|menu)\b"
)
_LIKENESS_OF_A_TYPO = 0.9

# Only words whose meaning is certain. “Pending”, “Refusé” or “Transferred” are asked about.
_STATUS_WORDS = {
    "active": "active actif inscrit inscrite registered confirme confirmee confirmed ok lice valide validee "
    "valid validated paye payee paid regle reglee complete completed termine terminee traite traitee "
    "processed accepte acceptee accepted approuve approuvee approved autorise authorized attending going "
    "participe participera participant present presente checked enregistre enregistree free gratuit "
    "gratuite complimentary offert success successful succeeded",
    "cancelled": "annule annulee annules annulation cancelled canceled cancellation rembourse remboursee "
    "rembourses remboursement refunded refund supprime supprimee deleted removed desinscrit desinscrite "
    "void voided",
    "withdrawn": "withdrawn retire retiree retrait forfait abandon desiste desistee desistement",
    "excluded": "excluded exclu exclue disqualifie disqualifiee disqualified",
    "waiting": "waitlist waitlisted",
}
_STATUSES = {word: status for status, known in _STATUS_WORDS.items() for word in known.split()}
_STATUS_PHRASES = {
    "active": re.compile(r"not checked in|non enregistre( e)?|paid (with|by) \w+|paye( e)? (par|en) \w+"),
    "cancelled": re.compile(r"not (attending|going)|ne (participe|participera|vient) (pas|plus)"),
    "waiting": re.compile(r"(\w+ ){0,2}(liste (d )?attente|wait(ing)? list)( \w+){0,2}"),
}
# Too vague to leave a line out, but enough to ask about it. Matched against `words`.
_DOUBTFUL = re.compile(
    r"\b(en attente|pending|on hold|(refus|rejet|echou|expir|impay|transfer|abandonn|declin)ee?s?"
    r"|declined|rejected|refused|failed|expired|unpaid|transferred|abandoned|disputed|chargeback|echec"
    r"|(non|not) (paye|paid|confirm|valid|regl)\w*|absente?s?|no show|doublon|duplicate entry"
    r"|inacti(f|ve)|(dropp?|pull)(ed)? out|withdrew|cancel|annul(er|ent|ons)|desist\w+"
    r"|ne (vien|ven|jou|particip)\w+ (pas|plus)"
    r"|(not|cannot|can t|won t|no longer) (com|attend|play|make it)\w*"
    r"|spectat(eur|rice|or)s?|accompagna(teur|trice|nt)s?|visit(eur|or)s?)\b"
)
_STATUS_FILLER = re.compile(
    r"en|e|in|equipe|team|commande|order|billet|ticket|inscription|registration|paiement|payment|eventbrite"
    r"|paypal|guests|fully|totalement|integralement|le|on|\d+"
)


def value(cell: str) -> str:
    """The tidy text, or nothing where a dash, “n/a” or “pas encore” stands for an empty cell."""
    return "" if not cell or _NOBODY.fullmatch(name_key(cell)) else tidy(cell)


def says_no_team(cell: str) -> bool:
    """True of what a lone player types when a form insists on a team's name."""
    return not value(cell) or bool(_NO_TEAM.fullmatch(name_key(cell)))


def without_contact_details(cell: str) -> str:
    """Drops the e-mail addresses and phone numbers in “Ana Gil (ana@example.org)”."""
    if not _CONTACT_DETAIL.search(cell):
        return cell
    text = _BRACKETS.sub(lambda aside: "" if _CONTACT_DETAIL.search(aside[0]) else aside[0], cell)
    return _CONTACT_DETAIL.sub("", text).strip(" ,;:-–—/")


def split_players(cell: str) -> list[str] | None:
    """The names in a cell, or None if its commas could separate either players or last and first names."""
    groups = _names(_FIRM_SEPARATOR.split(without_contact_details(cell)))
    people = _names([name for group in groups for name in _CONJUNCTION.split(group)])
    pieces = _names([piece for name in people for piece in name.split(",")])
    each_has_one_comma = len(people) > 1 and all(name.strip(",").count(",") == 1 for name in people)
    if not each_has_one_comma or (len(people) == 2 and all(" " in piece for piece in pieces)):
        return pieces
    return None if len(people) == 2 and len(EMAIL.findall(cell)) != 2 else people


def read_pair(cell: str) -> str | None:
    found = [word for word in words(cell) if word not in ("pair", "paire")]
    return _PAIRS.get(found[0]) if len(found) == 1 else None


@lru_cache(maxsize=2048)
def read_status(cell: str) -> str | None:
    """A cell's status: “active”, “waiting”, “withdrawn”, “excluded”, “cancelled”, or None if uncertain."""
    found = words(cell)
    for status, phrase in _STATUS_PHRASES.items():
        if phrase.fullmatch(" ".join(found)):
            return status
    statuses = {_STATUSES.get(word) for word in found if not _STATUS_FILLER.fullmatch(word)}
    return statuses.pop() if len(statuses) == 1 else None


def mentions_leaving(cell: str) -> bool:
    """Whether a free text suggests that its line may not play: “annulé”, “pending”, “ne vient plus”."""
    found = words(cell)
    statuses = {read_status(cell), *map(_STATUSES.get, found)}
    return bool(statuses - {None, "active"} or _DOUBTFUL.search(" ".join(found)))


def restore_phone(cell: str) -> str:
    """Gives back the leading 0 or + that a spreadsheet drops from a French number stored as a number."""
    if number := _NUMBER_WITHOUT_ITS_ZERO.fullmatch(cell):
        return f"+33{number[2]}" if number[1] else f"0{number[2]}"
    return cell


def is_data(cell: str) -> bool:
    """True of numbers, dates, phone numbers, addresses and ticks, which name no player."""
    key = name_key(without_contact_details(cell))
    return "@" in key or key in ("oui", "non", "yes", "no", "true", "false") or not any(map(str.isalpha, key))


def is_acceptable(text: str) -> bool:
    """False of a name that is too long or invisible."""
    try:
        return bool(checked_name(text))
    except Refusal:
        return False


def could_be_name(text: str) -> bool:
    """True of a few words with no digit, and none of the common words that names lack."""
    if is_data(text) or read_status(text) or re.search(r"[\d:!?€$]", text) or len(text.split()) > 5:
        return False
    return not _NOT_IN_NAMES.search(" ".join(words(text)))


def is_full_name(text: str) -> bool:
    """True of what is written like “Ana Gil” or “Jean de La Tour”."""
    return could_be_name(text) and len(text.split()) > 1 and is_capitalised(text) and text != text.lower()


def is_capitalised(text: str) -> bool:
    """Whether no word starts in lower case, but for a particle before a last name."""
    *parts, last = text.split() or [""]
    parts = [part for part in parts if not _PARTICLES.fullmatch("".join(words(part)[:1]))]
    return not any(
        part[:1].islower() and not re.match(r"\w{1,2}['’-][A-ZÀ-Ý]", part) for part in [*parts, last]
    )


@lru_cache(maxsize=8192)
def person_key(name: str) -> tuple[str, ...]:
    """A key that ignores case, accents and word order: equal for “Ana Gil” and “GIL Ana”."""
    return tuple(sorted(words(name))) or (name_key(name),)


def resembles(name: str, other: str) -> bool:
    """Whether two names may be one person's: with a typo, or with the last name left out."""
    one, two = person_key(name), person_key(other)
    if set(one) <= set(two) or set(two) <= set(one) or name_key(name) == name_key(other):
        return True
    if any(word.isdigit() or len(word) == 1 for word in set(one) ^ set(two)):
        return False
    return SequenceMatcher(None, " ".join(one), " ".join(two)).ratio() >= _LIKENESS_OF_A_TYPO


def _names(pieces: list[str]) -> list[str]:
    return [name for piece in pieces if (name := value(_BULLET.sub("", piece.strip()).strip(" ,:")))]
