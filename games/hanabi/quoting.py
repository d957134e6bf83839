"""Quotes a piece of a file in a refusal."""


def excerpt(value: object) -> str:
    """The start of the value's text, without the control characters that would garble a terminal."""
    return "".join(character if character.isprintable() else "?" for character in str(value)[:40])
