"""Files that released versions wrote. They must open whole in every later one: never regenerate them."""

from pathlib import Path

STORED = Path(__file__).parent


def assert_holds(found, wanted, path=""):
    """A later release may add keys, and items at the end of the journal."""
    if isinstance(wanted, dict):
        for key in wanted:
            assert_holds(found[key], wanted[key], f"{path}.{key}")
    elif isinstance(wanted, list):
        for index, (one, other) in enumerate(
            zip(found[: len(wanted)] if path == ".journal" else found, wanted, strict=True)
        ):
            assert_holds(one, other, f"{path}[{index}]")
    else:
        assert found == wanted, path
