"""Ties the players of finalists that were already entered to their rows in the regional."""

from difflib import SequenceMatcher
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_SAME_NAME_RESPELT = 0.7


def _likeness(chosen: Any, row: Any) -> float:
    if chosen.player.name and row.name:
        return SequenceMatcher(None, chosen.player.name.casefold(), row.name.casefold()).ratio()
    # An erased name can only be told by its place.
    return _SAME_NAME_RESPELT * bool(chosen.position == 2 * "AB".index(row.pair.letter) + row.position)


def tie_finalists(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    qualifications = apps.get_model("scoring", "Qualification").objects.using(database)
    players = apps.get_model("tournament", "Player").objects.using(database)
    events = apps.get_model("tournament", "Event").objects.using(database)
    for qualification in qualifications.select_related("regional", "finalist"):
        regional, finalist = qualification.regional, qualification.finalist
        if finalist is None:
            if regional.championship_id and regional.journal.filter(code="qualification.entered").exists():
                final = events.filter(championship=regional.championship_id, phase="final").first()
                qualifications.filter(pk=qualification.pk).update(entered_in=final)
            continue
        qualifications.filter(pk=qualification.pk).update(entered_in=finalist.event_id)
        rows = players.filter(pair__team=finalist)
        rows.update(hidden=regional.hides_player_names)
        candidates = [
            (_likeness(chosen, row), chosen.player, row)
            for chosen in qualification.players.select_related("player")
            for row in rows.select_related("pair").order_by("pk")
        ]
        tied: set[int] = set()
        for likeness, origin, row in sorted(candidates, key=lambda candidate: -candidate[0]):
            if likeness >= _SAME_NAME_RESPELT and not {origin.pk, row.pk} & tied:
                tied |= {origin.pk, row.pk}
                players.filter(pk=row.pk).update(origin=origin, identity=origin.identity)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0004_finalist_entered_in"), ("tournament", "0004_parties_and_places")]
    operations = [migrations.RunPython(tie_finalists, migrations.RunPython.noop)]
