"""What one header cell says, in French or English, read word by word."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from tournament.core.names import name_key
from tournament.spreadsheets.grid import Row

HEADER_SEARCH_ROWS = 40
_LONGEST_HEADER = 300


class Subject(Enum):
    TEAM = auto()
    TEAM_NUMBER = auto()
    PLAYER = auto()
    PLAYERS = auto()
    CAPTAIN = auto()
    CONTACT = auto()
    CLUB = auto()
    EMAIL = auto()
    PHONE = auto()
    PAIR = auto()
    STATUS = auto()
    OTHER = auto()


class Part(Enum):
    WHOLE = auto()
    FIRST = auto()
    # “Nom” is a last name beside “Prénom”, and a whole name otherwise.
    NAME = auto()


@dataclass(frozen=True)
class Heading:
    subject: Subject
    place: int = 0
    part: Part = Part.WHOLE
    # False when the cell has words that we do not know: any exact heading is then preferred.
    exact: bool = True


_VOCABULARY = {
    "team": "equipe equipes team teams groupe group squad teamname equipage",
    "player": "joueur joueuse player participant participante membre member personne person",
    "players": "joueurs joueuses players participants participantes membres members composition roster "
    "coequipiers equipiers teammates",
    "mate": "coequipier coequipiere equipier equipiere teammate partenaire partner",
    "name": "nom name noms names lastname surname intitule",
    "first": "prenom prenoms firstname forename",
    "whole": "complet full fullname identite",
    "nickname": "pseudo pseudonyme nickname surnom",
    "captain": "capitaine captain leader chef",
    "contact": "contact responsable referent referente correspondant manager representant",
    "club": "club association asso ludotheque organisation organization",
    "email": "email emails mail mails courriel mel electronique",
    "phone": "telephone tel phone portable mobile gsm",
    "pair": "paire pair binome duo",
    "status": "statut status etat",
    "number": "n no num numero number nr id code dossard",
    "other": "nombre nb nbre count size taille effectif many combien age naissance birth date horodateur "
    "timestamp licence license niveau level ville city postal sexe genre gender type categorie category "
    "score total points rang rank classement table paye paid paiement payment commentaire commentaires "
    "comment comments remarque remarques notes regime repas allergies shirt remplacant remplacants "
    "remplacante substitute reserve arbitre referee demi half complete logo couleur colour color devise "
    "role present presence utilisateur username experience",
    "filler": "de du des d l la le les of the s et and ou or votre vos your ton ta quel quelle quels est "
    "sont what who qui is are se euse e ere er eme nd rd st th re adresse address famille facultatif "
    "optionnel optional obligatoire required inscription inscrit inscrite",
}
_MEANINGS = {word: meaning for meaning, words in _VOCABULARY.items() for word in words.split()}
_ORDINALS = (
    "premier premiere first one un i",
    "deuxieme second seconde two deux ii",
    "troisieme third three trois iii",
    "quatrieme fourth four quatre iv",
    "cinquieme fifth five",
)
_NUMBERS = {word: str(number) for number, words in enumerate(_ORDINALS, 1) for word in words.split()}
_PHRASES = [
    (re.compile(r"\b(first|given) names?\b"), "firstname"),
    (re.compile(r"\b(last|family) names?\b"), "lastname"),
    (re.compile(r"\bfirst and lastname\b"), "fullname"),
    (re.compile(r"^[jp] (?=\d$)"), "player "),
    (re.compile(r"(?<=nom )[jp] (?=\d$)"), "player "),
    (re.compile(r"^(?=[ab] [12]$)"), "player "),
    (
        re.compile(r"(?<=.) (si|if|laisser|laissez|leave|pour|for|uniquement|only|separe\w*|separated)\b.*"),
        "",
    ),
]
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|(?<=[?\n])(.+)", re.DOTALL)
_TELLING_ASIDES = {"name", "first", "email", "phone", "nickname", "filler"}
_DETAILS = {"email": Subject.EMAIL, "phone": Subject.PHONE, "club": Subject.CLUB, "status": Subject.STATUS}
_LETTERS = {"a": 1, "b": 2, "c": 3, "d": 4}


def words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[°º]", " ", text[:_LONGEST_HEADER])
    return re.findall(r"[^\W\d_]+|[0-9]+", " ".join(map(name_key, spaced.split())))


@lru_cache(maxsize=2048)
def read_heading(cell: str) -> Heading | None:
    if "@" in cell.partition("(")[0]:
        return None
    found = _header_words(cell)
    meanings = {_MEANINGS.get(word) for word in found if not word.isdigit() and word not in _LETTERS}
    place = _place(found, meanings)
    subject = _subject(meanings, place)
    if subject is None:
        return None
    exact = None not in meanings and "nickname" not in meanings
    return Heading(subject, place, _part(meanings), exact)


def header_score(row: Row) -> int:
    """How much a row looks like a header. Under 2 it is none."""
    headings = [heading for cell in row.filled if (heading := read_heading(cell))]
    exact = [heading for heading in headings if heading.exact and heading.subject != Subject.OTHER]
    subjects = {heading.subject for heading in headings}
    if len(headings) < 2 or not subjects & {Subject.PLAYER, Subject.PLAYERS, Subject.TEAM}:
        return 0
    if not exact and not (Subject.TEAM in subjects and subjects & {Subject.PLAYER, Subject.PLAYERS}):
        return 0
    return len(headings) + len(exact)


def _header_words(cell: str) -> list[str]:
    text = " ".join(words(_ASIDE.sub(_telling_aside, cell[:_LONGEST_HEADER])))
    for pattern, replacement in _PHRASES:
        text = pattern.sub(replacement, text)
    return [_NUMBERS.get(word, word) for word in text.split()]


def _telling_aside(aside: re.Match[str]) -> str:
    """“Joueur 1 (prénom)” needs its aside; “Joueur 3 (vide pour une demi-équipe)” is misled by it."""
    text = aside[1] or aside[2] or ""
    found = words(text)
    telling = len(found) == 1 and (found[0].isdigit() or _MEANINGS.get(found[0]) == "other")
    known = all(_MEANINGS.get(word) in _TELLING_ASIDES or word in ("first", "last") for word in found)
    return f" {text} " if telling or known else " "


def _place(found: list[str], meanings: set[str | None]) -> int:
    """Which player: “Joueur 3”, “Joueur C”, “Joueur B1” and “Paire 2, joueur 1” are all the third."""
    numbers = [int(word) for word in found if word.isdigit() and len(word) < 3]
    letters = [_LETTERS[word] for word in found if word in _LETTERS and (word != "d" or word == found[-1])]
    if "pair" in meanings and len(numbers) == 2:
        letters, numbers = numbers[:1], numbers[1:]
    if letters and numbers and letters[0] <= 2 and numbers[0] <= 2:
        return 2 * (letters[0] - 1) + numbers[0]
    return next(iter(numbers or letters), 0)


def _subject(meanings: set[str | None], place: int) -> Subject | None:
    about_player = bool(meanings & {"player", "mate"})
    named = bool(meanings & {"name", "first", "nickname"})
    if "other" in meanings:
        return Subject.OTHER
    if meanings - {"filler", "name"} == {"team", "club"}:
        return Subject.CLUB if "filler" in meanings and not named else Subject.TEAM
    for meaning, subject in _DETAILS.items():
        if meaning in meanings and not (about_player and named and meaning != "club"):
            return subject
    if "number" in meanings and not named and not (about_player and place):
        return Subject.TEAM_NUMBER if meanings - {"filler"} == {"number", "team"} else Subject.OTHER
    if about_player and (place or not meanings & {"captain", "contact"}):
        return Subject.PLAYER
    if "captain" in meanings:
        return Subject.CAPTAIN
    if "contact" in meanings:
        return Subject.CONTACT
    if "players" in meanings or ("pair" in meanings and place):
        return Subject.PLAYERS
    if "pair" in meanings:
        return Subject.PAIR
    if "team" in meanings and "first" not in meanings:
        return None if place else Subject.TEAM
    return Subject.PLAYER if named or "whole" in meanings else None


def _part(meanings: set[str | None]) -> Part:
    if "whole" in meanings or {"name", "first"} <= meanings:
        return Part.WHOLE
    if "first" in meanings:
        return Part.FIRST
    return Part.NAME if "name" in meanings else Part.WHOLE
