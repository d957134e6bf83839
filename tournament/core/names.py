"""How typed names are tidied and compared."""

import unicodedata

from tournament.core.refusal import Refusal

NAME_LENGTH = 100
MOST_TEAMS = 500

# Letters that Unicode does not decompose, and the apostrophes and dashes that keyboards disagree on.
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "’": "'", "‘": "'", "ʼ": "'", "–": "-", "‐": "-"}
)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"))


def tidy(text: str) -> str:
    """One line, single spaces, and nothing that a page or a database cannot hold."""
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def name_key(name: str) -> str:
    """Equal for two names that differ only by case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", tidy(name)).casefold().translate(_PLAIN)
    return "".join(c for c in letters if not c.isspace() and not unicodedata.combining(c))


def checked_name(text: str, field: str | None = None) -> str:
    name = tidy(text)
    if not name_key(name):
        raise Refusal("A name cannot be empty.", field=field)
    if len(name) > NAME_LENGTH:
        raise Refusal(
            "The name “%(start)s…” is too long: %(limit)s characters at most.",
            field=field,
            start=name[:30],
            limit=NAME_LENGTH,
        )
    return name
