"""Quotes a piece of a file in a refusal."""


def excerpt(value: object) -> str:
    """Short, and free of the control characters that would garble a terminal."""
    return "".join(character if character.isprintable() else "?" for character in str(value)[:40])
