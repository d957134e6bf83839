"""Parses one column title, in French or English, word by word."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from tournament.core.names import name_key
from tournament.team_import.spreadsheets.grid import Row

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
    """A parsed column title. `place` is the number of the player that it is about, or 0."""

    subject: Subject
    place: int = 0
    part: Part = Part.WHOLE
    # False when the cell has words that we do not know: any exact heading is then preferred.
    exact: bool = True
    # The keys of `_VOCABULARY` that its words fall under, and the words that fall under none.
    meanings: frozenset[str] = frozenset()
    unknown: frozenset[str] = frozenset()

    @property
    def is_partner(self) -> bool:
        """True of a title that speaks of someone else than the person who filled in the form."""
        return bool(self.meanings & {"mate", "mates", "else"})

    @property
    def is_about_a_partner(self) -> bool:
        """Like `is_partner`, but also true of “Contact du binôme”, where “binôme” means the other player."""
        return self.is_partner or "pair" in self.meanings


_VOCABULARY = {
    "team": "equipe equipes team teams groupe group squad teamname equipage",
    "player": "joueur joueuse player participant participante membre member personne person equipier "
    "equipiere attendee holder titulaire porteur adherent student eleve enfant child",
    "players": "joueurs joueuses players participants participantes membres members composition roster "
    "equipiers attendees",
    "mate": "coequipier coequipiere teammate mate partenaire partner buddy acolyte",
    "mates": "coequipiers coequipieres teammates mates partenaires partners",
    "else": "autre autres other others additional supplementaire supplementaires",
    "name": "nom name noms names intitule",
    "first": "prenom prenoms firstname forename",
    "last": "lastname surname famille",
    "whole": "complet full fullname identite",
    "nickname": "pseudo pseudonyme nickname surnom",
    "captain": "capitaine captain leader lead chef",
    "contact": "contact responsable referent referente correspondant manager representant payeur acheteur "
    "buyer purchaser payer parent teacher enseignant professeur coach",
    "club": "club association asso ludotheque organisation organization",
    "school": "institution institute ecole school college lycee universite university etablissement "
    "structure societe entreprise company employeur employer",
    "town": "ville city town hometown commune region departement pays country",
    "email": "email emails mail mails courriel mel electronique messagerie",
    "address": "adresse address",
    "phone": "telephone tel phone portable mobile gsm cell",
    "pair": "paire pair binome duo",
    "status": "statut status etat",
    "number": "n no num numero number nr id code dossard",
    "sale": "billet ticket commande order tarif event evenement tournoi tournament formulaire form campagne "
    "campaign organiser organizer organisateur venue lieu location",
    "remark": "commentaire commentaires comment comments remarque remarques notes",
    "substitute": "remplacant remplacants remplacante substitute reserve",
    "referee": "arbitre referee",
    "role": "role type",
    "category": "categorie category",
    "other": "nombre nb nbre count size taille effectif many combien age naissance birth date horodateur "
    "horodatage timestamp heure time licence license niveau level postal sexe genre gender "
    "score total points rang rank classement table paye paid paiement payment montant amount prix "
    "price regime repas meal dietary allergies shirt demi half complete logo couleur colour "
    "color devise present presence utilisateur username experience urgence emergency prevenir "
    "department branch year annee classe class profession job discord",
    "filler": "de du des d l la le les of the s et and ou or votre vos your ton ta tes mon ma my quel "
    "quelle quels est sont what who qui is are se euse e ere er eme nd rd st th re pour for "
    "facultatif optionnel optional eventuel obligatoire required inscription inscrit inscrite jeu please "
    "enter list indiquez",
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
    (re.compile(r"^(champ (complementaire|additionnel)|custom (field|question))( \d+)? (?=.)"), ""),
    (re.compile(r"\b(first|given) names?\b"), "firstname"),
    (re.compile(r"\b(last|family) names?\b"), "lastname"),
    (re.compile(r"\bfirst (and )?lastname\b"), "fullname"),
    (re.compile(r"(?<=nom )de (votre|ton|l) amie?( e)?$|^(your )?friend s(?= \w*name$)"), "partner"),
    (re.compile(r"\bco (?=equipier)"), "co"),
    (re.compile(r"\bteam (?=mates?\b)"), ""),
    (re.compile(r".*\b(avec qui|(jou|viens|ven|inscri)\w* avec|(play|com|register)\w* with)\b.*"), "partner"),
    (re.compile(r"^[jp] (?=\d$)"), "player "),
    (re.compile(r"(?<=nom )[jp] (?=\d$)"), "player "),
    (re.compile(r"^(?=[ab] [12]$)"), "player "),
    (
        re.compile(
            r"(?<=.) (si|if|laisser|laissez|leave|pour|for|uniquement|only|separe\w*|separated)\b"
            r"(?! (le )?(joueur|player|membre|member) \d).*"
        ),
        "",
    ),
]
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|(?<=[?\n])(.+)", re.DOTALL)
_TELLING_ASIDES = {"name", "first", "last", "email", "phone", "nickname", "address", "filler"}
_ATTRIBUTES = ("other", "role", "category", "town", "school", "club")
_PEOPLE = {"player", "players", "mate", "mates"}
_LETTERS = {"a": 1, "b": 2, "c": 3, "d": 4}


def words(text: str) -> list[str]:
    """The words and numbers of a text, in lower case and without accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[°º]", " ", text[:_LONGEST_HEADER])
    return re.findall(r"[^\W\d_]+|[0-9]+", " ".join(map(name_key, spaced.split())))


@lru_cache(maxsize=2048)
def read_heading(cell: str) -> Heading | None:
    if "@" in cell.partition("(")[0]:
        return None
    found = _header_words(cell)
    spelled = [word for word in found if not word.isdigit() and word not in _LETTERS]
    meanings = {_MEANINGS[word] for word in spelled if word in _MEANINGS}
    place = _place(found, meanings)
    subject = _subject(meanings, place)
    if subject is None:
        return None
    unknown = frozenset(word for word in spelled if word not in _MEANINGS)
    exact = not unknown and not meanings & {"nickname", "school"}
    exact = exact and (subject in (Subject.OTHER, Subject.STATUS) or "sale" not in meanings)
    return Heading(subject, place, _part(meanings), exact, frozenset(meanings), unknown)


def says_player(text: str) -> bool:
    """True of a word that, as a column's title, would name players: “Joueuse”, “Member”, “Captain”."""
    heading = read_heading(text)
    subjects = (Subject.PLAYER, Subject.PLAYERS, Subject.CAPTAIN)
    return bool(heading and heading.subject in subjects and not {"non", "not"} & heading.unknown)


def name_columns(titles: list[str], columns: list[int]) -> list[tuple[int, ...]]:
    """The columns one by one, except a person's first and last names side by side, which go together."""
    groups: list[tuple[int, ...]] = []
    for column in columns:
        pair = (
            [read_heading(titles[n]) for n in (column - 1, column)] if groups[-1:] == [(column - 1,)] else []
        )
        halves = {heading.part: heading for heading in pair if heading}
        first, last = halves.get(Part.FIRST), halves.get(Part.NAME)
        if first and last and (first.place, first.unknown) == (last.place, last.unknown):
            groups[-1] = (column - 1, column) if pair[0] is first else (column, column - 1)
        else:
            groups.append((column,))
    return groups


def header_score(row: Row) -> int:
    """How much a row looks like a header: 2 or more if it may be one, else 0."""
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
    """Keeps the brackets' text in “Joueur 1 (prénom)”, and drops it in “Joueur 3 (vide si demi-équipe)”."""
    text = aside[1] or aside[2] or ""
    found = words(text)
    telling = len(found) == 1 and (found[0].isdigit() or _MEANINGS.get(found[0]) in _ATTRIBUTES)
    known = all(_MEANINGS.get(word) in _TELLING_ASIDES or word in ("first", "last") for word in found)
    return f" {text} " if telling or known else " "


def _place(found: list[str], meanings: set[str]) -> int:
    """The number of the player that a title is about, or 0.

    “Joueur 3”, “Joueur C”, “Joueur B1” and “Paire 2, joueur 1” all give 3.
    """
    numbers = [int(word) for word in found if word.isdigit() and len(word) < 3]
    letters = [_LETTERS[word] for word in found if word in _LETTERS and (word != "d" or word == found[-1])]
    if "pair" in meanings and len(numbers) == 2:
        letters, numbers = numbers[:1], numbers[1:]
    if letters and numbers and letters[0] <= 2 and numbers[0] <= 2:
        return 2 * (letters[0] - 1) + numbers[0]
    return next(iter(numbers or letters), 0)


def _subject(meanings: set[str], place: int) -> Subject | None:
    about_player = bool(meanings & {"player", "mate"})
    named = bool(meanings & {"name", "first", "last", "nickname"})
    if "status" in meanings:
        return Subject.STATUS
    if meanings & {"other", "role", "category", "town", "remark", "substitute", "referee"}:
        return Subject.OTHER
    if "address" in meanings and not named and not meanings & {"email", "contact"}:
        return Subject.OTHER
    if meanings - {"filler", "name"} == {"team", "club"}:
        return Subject.CLUB if "filler" in meanings and not named else Subject.TEAM
    if meanings & {"email", "phone"} and not (named and meanings & {*_PEOPLE, "captain", "pair"}):
        return Subject.EMAIL if "email" in meanings else Subject.PHONE
    if meanings & {"club", "school"}:
        return Subject.CLUB
    if "number" in meanings and not named and not (about_player and place):
        return Subject.TEAM_NUMBER if meanings - {"filler"} == {"number", "team"} else Subject.OTHER
    if about_player and (place or not meanings & {"captain", "contact"}):
        return Subject.PLAYER
    if meanings & {"captain", "contact"}:
        return Subject.CAPTAIN if "captain" in meanings else Subject.CONTACT
    if meanings & {"players", "mates"} or ("pair" in meanings and place):
        return Subject.PLAYERS
    if "pair" in meanings:
        return Subject.PAIR
    if "team" in meanings and "first" not in meanings:
        return None if place else Subject.TEAM
    if "sale" in meanings:
        return Subject.OTHER
    return Subject.PLAYER if named or "whole" in meanings else None


def _part(meanings: set[str]) -> Part:
    has_last_name = bool(meanings & {"name", "last"})
    if "whole" in meanings or (has_last_name and "first" in meanings):
        return Part.WHOLE
    if "first" in meanings:
        return Part.FIRST
    return Part.NAME if has_last_name else Part.WHOLE
