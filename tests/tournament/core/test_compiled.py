from django.db.models import Count
from django.utils import timezone

from scoring.transfer.event_file.rows import scratch_database
from tournament.core.compiled import attach, compiled, compiled_models
from tournament.models import Event, Pair, Player, Team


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


def test_compiled_models_bring_their_related_objects_and_defer_fields(regional, django_assert_num_queries):
    def players(event):
        return Player.objects.filter(event=event).select_related("pair__team", "party").defer("identity")

    def facts(found):
        return [(each.name, each.pair.letter, each.pair.team.registered_at, each.party) for each in found]

    with django_assert_num_queries(1):
        found = compiled_models(players)(regional.event.pk)
        loaded = facts(found)
    assert loaded == facts(players(regional.event.pk)) != []
    assert found[0].get_deferred_fields() == {"identity"}
    assert found[0].identity == Player.objects.get(pk=found[0].pk).identity


def test_a_compiled_model_is_updated_when_saved(regional):
    [team] = compiled_models(lambda name: Team.objects.filter(name=name))("Nord")
    team.club = "Les Artificiers"
    team.full_clean()
    team.save()
    assert list(Team.objects.exclude(club="").values_list("pk", "club")) == [(team.pk, "Les Artificiers")]


def test_a_number_that_no_row_can_hold_finds_nothing(regional, desk):
    assert compiled_models(lambda number: Team.objects.filter(number=number))(10**30) == []
    for page in ("teams", "rounds"):
        assert desk.get(f"/events/regional/desk/{page}/{10**30}/").status_code == 404


def test_attached_rows_are_those_of_a_prefetch(regional, django_assert_num_queries):
    teams = list(Team.objects.prefetch_related("pairs"))
    expected = [list(team.pairs.exclude(letter="A")) for team in teams]
    attach(teams, "pairs", Pair.objects.exclude(letter="A"))
    with django_assert_num_queries(0):
        assert [list(team.pairs.all()) for team in teams] == expected
        assert teams[0].pairs.all()[0].team is teams[0]
    assert [len(pairs) for pairs in expected] == [1, 1, 0, 0, 0]
    assert teams[0].pairs.filter(letter="A").get().team_id == teams[0].pk


def test_a_query_first_run_by_a_preview_still_reads_the_sites_database(regional):
    """On PostgreSQL, the two databases give identities and times in different forms."""
    events = compiled(
        lambda slug: Event.objects.filter(slug=slug).values_list("identity", "sign_up_deadline")
    )
    Event.objects.update(sign_up_deadline=timezone.now())
    event = Event.objects.get()
    with scratch_database():
        Event.objects.bulk_create([event])
        previewed = list(map(tuple, events("regional")))
    assert list(map(tuple, events("regional"))) == previewed == [(event.identity, event.sign_up_deadline)]
