"""Settling a regional's finalist, and entering it in the final."""

from collections.abc import Collection, Sequence
from itertools import chain, count

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.registration.line_ups import edit_team, has_played
from scoring.models import Qualification, QualifiedPlayer, TieMethod
from scoring.qualification.proposals import field_of, qualification_of
from scoring.qualification.selection import FINALISTS
from scoring.results import public_results
from tournament.championships import final_of, guest_organiser
from tournament.core.changes import Actor, change, checked_reason
from tournament.core.journal import EntryKind
from tournament.core.names import NAME_LENGTH, checked_name, name_key
from tournament.core.refusal import Refusal
from tournament.models import Event, Player, Team, TeamStatus
from tournament.teams import TeamDetails, register_team

TRAVEL = EntryKind("qualification.travel", _("Noted who cannot travel to the final."))
TIE_SETTLED = EntryKind(
    "qualification.tie-settled", _("Settled a tie (%(method)s): %(teams)s."), method=TieMethod.choices
)
TIES_REOPENED = EntryKind("qualification.ties-reopened", _("Cancelled the tie decisions."))
CONFIRMED = EntryKind("qualification.confirmed", _("Confirmed the finalist: %(players)s."))
ENTERED = EntryKind("qualification.entered", _("Entered the finalist in the final."))


def mark_who_cannot_travel(actor: Actor, shown: Collection[int], staying: Collection[int]) -> None:
    """Of the players whose ids were `shown`, those in `staying` cannot travel and the others can."""
    with change(actor) as log:
        players = actor.event.players.filter(pk__in=shown)
        players.update(cannot_travel=False)
        players.filter(pk__in=staying).update(cannot_travel=True)
        log(TRAVEL)


def settle_tie(actor: Actor, order: Sequence[int], method: TieMethod) -> None:
    with change(actor) as log:
        _require_final_standings(actor.event)
        field = field_of(actor.event)
        if not order or sorted(order) != sorted(field.proposal.tie):
            raise Refusal("Name each of the tied teams once.")
        actor.event.tie_decisions.create(order=list(order), method=method)
        log(TIE_SETTLED, method=method, teams=[field.teams[number] for number in order])


def reopen_ties(actor: Actor) -> None:
    with change(actor) as log:
        actor.event.tie_decisions.all().delete()
        log(TIES_REOPENED)


def confirm_finalist(actor: Actor, name: str, chosen: Sequence[int], reason: str = "") -> Qualification:
    """Also enters it in the final, or updates it there, unless play there is too far on for that."""
    regional = actor.event
    with change(actor) as log:
        _require_final_standings(regional)
        field = field_of(regional)
        if field.proposal.tie:
            raise Refusal("Record how the tie was settled first.")
        players = field.players
        if len({pk for pk in chosen if pk in players and not players[pk].cannot_travel}) != FINALISTS:
            raise Refusal("Choose four different players who can travel.")
        reason = checked_reason(reason, required=False)
        if field.needs_reason(chosen) and not reason:
            raise Refusal(
                "This goes beyond the first three teams, or out of their order: record why.", field="reason"
            )
        facts = {"winner": field.winner, "name": checked_name(name, "name"), "reason": reason}
        facts["finalist"] = _finalist_to_keep(regional, [players[pk] for pk in chosen])
        qualification = Qualification.objects.update_or_create(regional=regional, defaults=facts)[0]
        qualification.players.all().delete()
        QualifiedPlayer.objects.bulk_create(
            QualifiedPlayer(qualification=qualification, player_id=pk, position=position)
            for position, pk in enumerate(chosen)
        )
        log(CONFIRMED, players=[players[pk] for pk in chosen], reason=reason)
        if can_enter(qualification):
            qualification.finalist = enter_finalist(actor)
    return qualification


def _finalist_to_keep(regional: Event, players: Sequence[Player]) -> Team | None:
    """The final's team that stands for this finalist: the one entered before, or one typed in directly."""
    final, earlier = final_of(regional), qualification_of(regional)
    entered = earlier.finalist if earlier else None
    if final is None or (entered and not has_played(entered)):
        return entered
    if entered and entered.status == TeamStatus.ACTIVE and not _same_players(entered, players):
        raise Refusal(
            "“%(team)s” has already played in the final. Its organiser must withdraw it before other players"
            " are confirmed.",
            team=entered.name,
        )
    unclaimed = final.teams.filter(Q(qualification=None) | Q(qualification__regional=regional))
    return next(
        (team for team in unclaimed.prefetch_related("pairs__players") if _same_players(team, players)), None
    )


def _same_players(team: Team, players: Sequence[Player]) -> bool:
    return sorted(name_key(each.name) for each in team.line_up()) == sorted(
        name_key(each.name) for each in players
    )


def can_enter(qualification: Qualification) -> bool:
    final = final_of(qualification.regional)
    if final is None:
        return False
    if qualification.finalist:
        return not has_played(qualification.finalist)
    return all(not round.is_started for round in final.rounds.all())


def enter_finalist(actor: Actor) -> Team:
    """Winning a regional is the right to a place, so its organiser need not organise the final."""
    with change(actor) as log:
        qualification, final = qualification_of(actor.event), final_of(actor.event)
        if qualification is None or final is None or not can_enter(qualification):
            raise Refusal("The final does not exist here or has begun: its organiser enters the team there.")
        guest = guest_organiser(final, actor.staff.user if actor.staff else None)
        with change(guest):
            players = [chosen.player for chosen in qualification.players.select_related("player")]
            qualification.finalist = _finalist_to_keep(actor.event, players)
            details = _details(qualification, final, players)
            if qualification.finalist:
                edit_team(guest, qualification.finalist, details)
            finalist = qualification.finalist = qualification.finalist or register_team(guest, details)
        qualification.save(update_fields=["finalist"])
        log(ENTERED)
    return finalist


def _require_final_standings(regional: Event) -> None:
    # The public's standings, since a finalist's name would give held scores away.
    if public_results(regional).provisional:
        raise Refusal("Close every round, and reveal any held scores, first.")


def _details(qualification: Qualification, final: Event, players: Sequence[Player]) -> TeamDetails:
    regional, winner = qualification.regional, qualification.winner or Team()
    has_contact = winner.contact_name or winner.contact_email or winner.contact_phone
    contact = winner if has_contact else qualification.finalist or winner
    club = winner.club or regional.venue or regional.name
    taken = set(final.teams.exclude(pk=qualification.finalist_id or 0).values_list("name_key", flat=True))
    suffixes = chain(["", f" ({club[:40]})"], (f" ({club[:40]} {n})" for n in count(2)))
    names = (qualification.name[: NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return TeamDetails(
        next(name for name in names if name_key(name) not in taken),
        list(map(str, players)),
        club,
        contact.contact_name,
        contact.contact_email,
        contact.contact_phone,
    )
