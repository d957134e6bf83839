"""How typed names are tidied and compared."""

import unicodedata

from tournament.core.refusal import Refusal

NAME_LENGTH = 100
# The waiting list has its own limit, so that filling it cannot stop an organiser from adding a team.
MOST_TEAMS = 500
MOST_WAITING = 500
MOST_PARTIES = 4 * MOST_TEAMS

# Letters that Unicode does not decompose, and the apostrophes and dashes that keyboards disagree on.
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "’": "'", "‘": "'", "ʼ": "'", "–": "-", "‐": "-"}
)
_INVISIBLE = dict.fromkeys(
    map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff")
)
# Letters and symbols that Unicode classes as printable, and that fonts draw as a blank.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0\U0001d159")


def tidy(text: str) -> str:
    """One line, single spaces, and nothing that a page or a database cannot hold. It can lengthen a text."""
    if not text.isprintable():  # Nearly every name is, and needs no look at each character.
        visible = text.translate(_INVISIBLE)
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in visible)
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Equal for two names that differ only by case, accents or spacing."""
    if name.isascii() and name.isprintable():  # Long lists are sorted by it.
        return name.lower().replace(" ", "")
    letters = unicodedata.normalize("NFKD", tidy(name)).casefold().translate(_PLAIN)
    return "".join(c for c in letters if not c.isspace() and not unicodedata.combining(c))


def with_detail(name: str, detail: object) -> str:
    """The name, followed in brackets by what tells it from a namesake's, unless that only repeats it."""
    return name if name_key(str(detail)) == name_key(name) else f"{name} ({detail})"


def checked_name(text: str, field: str | None = None) -> str:
    name = tidy(text)
    if not any(map(_is_visible, name)):
        raise Refusal("A name cannot be empty.", field=field)
    if len(name) > NAME_LENGTH:
        raise Refusal(
            "The name “%(start)s…” is too long: %(limit)s characters at most.",
            field=field,
            start=name[:30],
            limit=NAME_LENGTH,
        )
    return name


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return character not in _BLANKS and category[0] not in "MZ" and category != "Cf"
