from django.db.models import Count

from tournament.core.compiled import compiled, compiled_models
from tournament.models import Event, Team


def test_compiled_rows_follow_their_arguments_and_the_database(regional, final):
    def events(*ids):
        return Event.objects.filter(pk__in=ids).exclude(name="").values_list("date", "identity", "unlisted")

    fetch = compiled(events)
    for ids in ([regional.event.pk], [final.event.pk], [final.event.pk, regional.event.pk], [0]):
        assert list(map(tuple, fetch(*ids))) == list(events(*ids))
        Event.objects.update(unlisted=True)


def test_compiled_models_have_their_fields_and_annotations(regional, final):
    def teams(event):
        return Team.objects.filter(event=event).annotate(size=Count("pairs")).order_by("number")

    fetch = compiled_models(teams)
    for event in (regional.event.pk, final.event.pk):
        found, expected = ([(t, t.registered_at, t.size) for t in read(event)] for read in (fetch, teams))
        assert found == expected != []


def test_compiled_models_take_several_arguments_and_text(regional, final):
    @compiled_models
    def named(slug, name):
        return Team.objects.filter(event__slug=slug, name=name)

    for team in Team.objects.all():
        assert named(team.event.slug, team.name) == [team]
    assert named(final.event.slug, "' OR '' = '") == []
