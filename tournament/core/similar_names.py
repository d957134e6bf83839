"""Whether two names may be one person's. That is a reason to ask a human, and decides nothing."""

import re
from functools import lru_cache

from tournament.core.names import name_key

_SHORTEST_WITH_A_SLIP = 3


def look_alike(one: str, other: str) -> bool:
    """True if they differ only by punctuation, the order of words, one slip, or words cut or left out."""
    words, others = sorted((_words(one), _words(other)), key=lambda each: (len(each), len("".join(each))))
    if not words or _numbers(words) != _numbers(others):
        return False
    return (
        _one_slip_apart("".join(words), "".join(others))
        or _one_slip_apart("".join(sorted(words)), "".join(sorted(others)))
        or _is_short_for(words, others)
    )


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word for part in name.split() for word in re.findall(r"[^\W_]+", name_key(part)))


def _numbers(words: tuple[str, ...]) -> list[str]:
    return [word for word in words if word.isdecimal()]


def _one_slip_apart(one: str, other: str) -> bool:
    """Equal, or with one letter added, changed, or swapped with the next."""
    if max(len(one), len(other)) < _SHORTEST_WITH_A_SLIP:
        return one == other
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    is_swap = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]


def _is_short_for(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """As “Marie” and “Marie D.” are for “Marie Dupont”."""
    initials = {word[0] for word in full if word not in short}
    has_a_whole_word = any(word in full for word in short if len(word) > 1 and not word.isdecimal())
    return has_a_whole_word and all(word in full or word in initials for word in short)
