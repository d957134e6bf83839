import pytest

from tournament.core.names import checked_name, name_key
from tournament.core.refusal import Refusal


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Les Étincelles", "les  etincelles "),
        ("Feu d’or", "FEU D'OR"),
        ("Cœur", "Coeur"),
        ("A B", "A\u200bB"),
    ],
)
def test_case_accents_and_spacing_make_no_difference(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Duo 1", "Duo 2"), ("花火", "火花"), ("🎆", "🎇")])
def test_other_differences_count(one, other):
    assert name_key(one) != name_key(other)


def test_a_name_is_kept_on_one_line_without_control_characters():
    assert checked_name(" Zoe\u0301\n\x00N’Diaye ") == "Zoé N’Diaye"


@pytest.mark.parametrize(("text", "cause"), [(" \u200b", "empty"), ("x" * 101, "100 characters")])
def test_impossible_names_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        checked_name(text)
