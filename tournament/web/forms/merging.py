"""The three-way merge of a form: the value that its page showed, the value sent, and the value stored now.

`form.initial` holds the stored values. A suggested value goes in a field's own `initial`, and is not merged.
`form.list_fields` names fields that make up one list, such as a team's players: a value may move among them.
`form.premise` is a hash of the data shown around the form that the user relies on. See `pages.bound`.
"""

from collections.abc import Iterable
from itertools import product
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournament.core.journal import entries_since, worded_entries
from tournament.core.language import isolated
from tournament.core.submissions import Submission
from tournament.models import Authority, Event

# A field's value as a browser sends it: nothing for an empty field or an unticked box.
_Texts = list[str]
# The key of the premise among the shown values. No field can have that name.
_PREMISE = "(premise)"


def stored_values(form: forms.BaseForm) -> dict[str, _Texts]:
    values = {
        form.add_prefix(name): _stored(form, name)
        for name, field in form.fields.items()
        if name in form.initial and not field.disabled
    }
    if premise := getattr(form, "premise", None):
        values[_PREMISE] = [premise]
    return values


def merge(form: forms.BaseForm, submission: Submission) -> list[str | None]:
    """Gives untouched fields their stored values, and returns the fields that both sides changed.

    None stands for a changed premise, or for a changed field that the form no longer has.
    """
    shown, data = submission.seen.fields, form.data
    if shown is None or not isinstance(data, QueryDict) or not (shown or form.initial):
        return []
    submission.awaits_lock = True
    form.data = merged = data.copy()
    places = [name for name in getattr(form, "list_fields", ()) if form.add_prefix(name) in shown]
    merged_list = _merged_list(
        ["".join(shown[form.add_prefix(name)]) for name in places],
        ["".join(_sent(form, name)) for name in places],
        ["".join(_stored(form, name)) for name in places],
    )
    clashes: list[str | None] = []
    for name, field in form.fields.items():
        key = form.add_prefix(name)
        if field.disabled or not (key in shown or name in form.initial):
            continue
        was, sent, stored = shown.get(key, []), _sent(form, name), _stored(form, name)
        if sent == was:
            merged.setlist(key, stored)
        elif stored not in (was, sent):
            clashes.append(name)
    if set(places) & set(clashes):
        # Field by field, a value that one side moved would now be there twice, and another nowhere.
        for name, text in zip(places, merged_list, strict=True):
            merged[form.add_prefix(name)] = text
    gone = shown.keys() - map(form.add_prefix, form.fields)
    is_lost = any(key in data and tidied(data.getlist(key)) != shown[key] for key in gone)
    if is_lost or shown.get(_PREMISE) not in (None, [getattr(form, "premise", None)]):
        clashes.append(None)
    return clashes


def _merged_list(shown: list[str], sent: list[str], stored: list[str]) -> list[str]:
    """Merges each item wherever it has moved to. If both sides changed an item or the order, `sent` wins."""
    ours, theirs = _origins(shown, sent), _origins(shown, stored)
    texts = dict(zip(theirs, stored, strict=True))
    texts |= {origin: text for origin, text in zip(ours, sent, strict=True) if text != shown[origin]}
    return [texts[origin] for origin in (theirs if ours == sorted(ours) else ours)]


def _origins(before: list[str], after: list[str]) -> list[int]:
    """The place in `before` of each item of `after`: left alone, moved, retyped in place, or else both."""
    origins: dict[int, int] = {}
    for same_text, same_place in product((True, False), repeat=2):
        for place, origin in product(range(len(after)), repeat=2):
            is_free = place not in origins and origin not in origins.values()
            if is_free and (after[place] == before[origin], place == origin) == (same_text, same_place):
                origins[place] = origin
    return [origins[place] for place in range(len(after))]


def explain_clashes(form: forms.BaseForm, clashes: Iterable[str | None], authors: list[str]) -> None:
    """Adds an error for each conflict. The new page's markers are current, so saving again overwrites."""
    who = ", ".join(map(isolated, authors)) or _("Someone")
    form.add_error(
        None,
        _("Nothing was saved: %(who)s changed the same thing meanwhile. Check below, then save again.")
        % {"who": who},
    )
    for name in filter(None, clashes):
        facts = {"who": who, "field": form[name].label, "value": isolated(_readable(form, name))}
        form.add_error(name, _("%(who)s changed “%(field)s” to “%(value)s”.") % facts)


def authors_since(
    event: Event, journal: int, codes: Iterable[str], about: dict[str, Any], *, named: bool
) -> list[str]:
    """Who logged an entry whose code starts with one of `codes`. Unless `named`, nobody is named."""
    entries = entries_since(event, journal, (*codes, "event.replaced", "privacy."), **about)
    if named:
        return list(dict.fromkeys(entry.author for entry in worded_entries(event, entries)))
    return [_("An organiser")] * any(entry.authority == Authority.ORGANISER for entry in entries)


def tidied(texts: Iterable[object]) -> _Texts:
    stripped = (str(text).replace("\r\n", "\n").strip() for text in texts if text is not None)
    return [text for text in stripped if text]


def _sent(form: forms.BaseForm, name: str) -> _Texts:
    return _as_texts(form.fields[name], form[name].data)


def _stored(form: forms.BaseForm, name: str) -> _Texts:
    field = form.fields[name]
    value = field.prepare_value(form.initial.get(name))
    return _as_texts(
        field, value if isinstance(field, forms.BooleanField) else field.widget.format_value(value)
    )


def _as_texts(field: forms.Field, value: object) -> _Texts:
    if isinstance(field, forms.BooleanField):
        return ["on"] * bool(field.to_python(value))
    return sorted(tidied(value if isinstance(value, list | tuple) else [value]))


def _readable(form: forms.BaseForm, name: str) -> str:
    field, texts = form.fields[name], _stored(form, name)
    if isinstance(field, forms.BooleanField):
        return _("Yes") if texts else _("No")
    labels: dict[str, str] = {}
    for value, label in getattr(field, "choices", ()):
        group = label if isinstance(label, list | tuple) else [(value, label)]
        labels |= {str(each): str(text) for each, text in group}
    return ", ".join(labels.get(text, text) for text in texts) or "–"
