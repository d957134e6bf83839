"""What the holder of a private link may do about their own data, at any time and without asking anyone.

It reaches the same people in their regional or their final. It never reaches a league's other friendlies,
since anyone can sign up under a regular's name.
"""

from django.utils.translation import gettext_lazy as _

from tournament.core.changes import Actor, change, refuse_if_locked
from tournament.core.journal import EntryKind
from tournament.core.refusal import changed_meanwhile
from tournament.models import Authority, Player
from tournament.privacy.erasures import Contact, Eraser
from tournament.privacy.people import Traces, log_in, same_contacts, same_players
from tournament.registration.contacts import players_ever
from tournament.registration.sign_up import count_edit
from tournament.teams.people import OWN_NAME_HIDDEN

OWN_NAME_SHOWN = EntryKind("privacy.name-shown", _("%(player)s no longer hides their name."))
CONTACT_REMOVED = EntryKind("privacy.contact-removed", _("Removed their own contact: %(players)s."))


def own_traces(who: Contact) -> Traces:
    actor = Actor(who.event, Authority.TEAM)
    players, copies = same_players(actor, players_ever(who))[0], same_contacts(actor, who)[0]
    return Traces(players=players, contacts=[who, *copies])


def set_hidden(who: Contact, identity: str, *, hidden: bool) -> None:
    """Hides from the public the name of one of the link's own players, or shows it again."""
    actor = Actor(who.event, Authority.TEAM)
    with change(actor, who, also=Authority.TEAM, while_lent=hidden):
        player = next((each for each in players_ever(who) if each.identity.hex == identity), None)
        if player is None:
            raise changed_meanwhile()
        if not hidden:  # Hiding is never refused.
            count_edit(who.event, who)
        for row in same_players(actor, [player])[0]:
            if row.hidden != hidden and (hidden or not is_hidden_by_regional(row)):
                if not hidden:
                    refuse_if_locked(row.event)
                Player.objects.filter(pk=row.pk).update(hidden=hidden)
                kind = OWN_NAME_HIDDEN if hidden else OWN_NAME_SHOWN
                log_in(Actor(row.event, Authority.TEAM), kind, player=row)


def is_hidden_by_regional(player: Player) -> bool:
    return bool(player.origin and player.origin.event.hides_player_names)


def remove_contact(who: Contact) -> None:
    """The registration and its links stay."""
    with change(Actor(who.event, Authority.TEAM), who, also=Authority.TEAM, while_lent=True):
        for each in own_traces(who).contacts:
            if each.has_contact:
                Eraser(each.event, contacts=[each], edits_texts=False, keeps_links=True).run()
                log_in(Actor(each.event, Authority.TEAM), CONTACT_REMOVED, players=players_ever(each))
