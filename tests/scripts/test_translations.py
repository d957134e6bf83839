import gettext

import pytest

from scripts import catalogues, wording
from scripts.wording import Use


def test_every_string_has_its_french():
    found = list(wording.uses())
    assert ("tournament/core/names.py", "A name cannot be empty.") in {(use.path, use.text) for use in found}
    problems = wording.problems(found, catalogues.merged())
    assert not problems, "\n".join(problems)


def test_python_strings_are_found():
    source = """_("a" "b")
translation.ngettext("one", "many", n)
pgettext_lazy("card", "play")
Refusal("No %(x)s.", x=Phrase("inner"))
gettext(variable), print("other"), f"{_('within')}!"
"""
    assert set(wording.python_uses(source, "p")) == {
        Use("p", 1, "ab"),
        Use("p", 2, "one", "many"),
        Use("p", 3, "play", context="card"),
        Use("p", 4, "No %(x)s."),
        Use("p", 4, "inner"),
        Use("p", 5, "within"),
    }


def test_template_strings_are_found():
    source = """<p>{% translate "It's 100%" %} gettext('prose')
    {% translate "play" context "card" %}
  {% include "x" with title=_("Title") %}
{% blocktranslate trimmed count n=n %} One
  team {% plural %}{{ n }} teams{% endblocktranslate %}"""
    assert [(use.text, use.plural, use.context) for use in wording.template_uses(source, "t")] == [
        ("It's 100%%", None, None),
        ("play", None, "card"),
        ("Title", None, None),
        ("One team", "%(n)s teams", None),
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.po").write_text(
        'msgid "Team"\nmsgstr "Équipe"\n\nmsgid "Empty"\nmsgstr ""\n\n'
        'msgid "Hi %(name)s"\nmsgstr "Salut %(nom)s"\n',
        encoding="utf-8",
    )
    (tmp_path / "b.po").write_text(
        'msgid "Team"\nmsgstr "Club"\n\nmsgctxt "card"\nmsgid "play"\nmsgstr "poser"\n\n'
        'msgid "round"\nmsgid_plural "rounds"\nmsgstr[0] "ronde"\nmsgstr[1] "rondes"\n',
        encoding="utf-8",
    )
    return tmp_path


def test_fragments_compile_into_one_catalogue(folder):
    with catalogues.compile_catalogues(folder).open("rb") as file:
        french = gettext.GNUTranslations(file)
    assert french.gettext("Team") == "Équipe"
    assert french.pgettext("card", "play") == "poser"
    assert [french.ngettext("round", "rounds", count) for count in (0, 1, 2)] == ["ronde", "ronde", "rondes"]


def test_gaps_are_listed_with_their_file(folder):
    found = [
        Use("p", 1, "Team"),
        Use("p", 2, "Empty"),
        Use("p", 3, "Hi %(name)s"),
        Use("p", 4, "Team", "Teams"),
    ]
    assert wording.problems(found, catalogues.merged(folder)) == [
        'p:2: missing: "Empty"',
        'p:3: placeholders differ: "Hi %(name)s"',
        'p:4: missing plural: "Team"',
    ]


def test_merging_reports_conflicts_and_changes_no_translation(folder):
    before = catalogues.compile_catalogues(folder).read_bytes()
    french = catalogues.merged(folder)
    assert wording.conflicts(french, folder) == ["b.po: \"Team\": kept 'Équipe', not 'Club'"]
    catalogues.rewrite_as_one(french.values(), folder)
    assert [path.name for path in folder.glob("*.po")] == ["django.po"]
    assert catalogues.compile_catalogues(folder).read_bytes() == before
