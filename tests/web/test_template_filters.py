from fractions import Fraction

import pytest
from django.template import Context, Template
from django.utils import translation

from tournament.core.language import points


def rendered(source, **context):
    return Template("{% load i18n hanabi %}" + source).render(Context(context))


def test_a_name_is_escaped_isolated_and_kept_from_translation():
    marked = '<bdi translate="no">&lt;i&gt;نجوم</bdi>'
    assert rendered("{{ name|named }}", name="<i>نجوم") == marked
    sentence = "{% blocktranslate with name=name|named %}To {{ name }}.{% endblocktranslate %}"
    assert rendered(sentence, name="<i>نجوم") == f"To {marked}."


def test_each_name_of_a_list_is_isolated_and_no_name_gives_nothing():
    assert rendered("{{ names|named }}", names=["A", "B"]) == (
        '<bdi translate="no">A</bdi>, <bdi translate="no">B</bdi>'
    )
    assert rendered("{{ none|named }}{{ empty|named|default:'-' }}", none=None, empty="") == "-"


@pytest.mark.parametrize(
    ("score", "text"),
    [
        (0, "0"),
        (Fraction(20), "20"),
        (Fraction(41, 2), "20.5"),
        (Fraction(61, 3), "20.33"),
        (61 / 3, "20.33"),
        (Fraction(62, 3), "20.67"),
        (Fraction(161, 8), "20.13"),
        (Fraction(401, 20), "20.05"),
        (Fraction(20999, 1000), "21"),
    ],
)
def test_a_score_shows_two_decimals_at_most(score, text):
    with translation.override("en"):
        assert points(score) == text
    with translation.override("fr"):
        assert points(score) == text.replace(".", ",")
