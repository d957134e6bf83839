"""Puts phrases and scores into the active language."""

import locale
import os
import re
import sys
from fractions import Fraction

from django.utils.formats import get_format
from django.utils.translation import gettext

from tournament.core.refusal import Phrase, Refusal


def say(value: object) -> str:
    if isinstance(value, Refusal):
        return say(value.phrase)
    if isinstance(value, Phrase):
        return gettext(value.message) % {name: say(part) for name, part in value.values.items()}
    if isinstance(value, list | tuple):
        return ", ".join(map(say, value))
    if isinstance(value, Fraction):
        return points(value)
    return str(value)


def points(score: Fraction | int) -> str:
    """A score to the half point: 21, 20.5, or in French 20,5."""
    whole = score.numerator // score.denominator
    return str(whole) if score.denominator == 1 else f"{whole}{get_format('DECIMAL_SEPARATOR')}5"


def user_language() -> str:
    """For commands: French in a French locale, and English in any other."""
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "")
    if not name and sys.platform == "win32":
        name = locale.getlocale()[0] or ""
    return "fr" if re.match(r"(fr|french)([_.@-]|$)", name.lower()) else "en"
