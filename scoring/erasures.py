"""Makes an erasure last: it is recorded for later uploads, and applied to the event's kept copies."""

import hashlib
import re
import uuid
from collections.abc import Iterable
from typing import Any

from scoring.models.kept import Deletion, Erasure, KeptCopy
from tournament.core.names import name_key
from tournament.models import Event, Player

_WORD = re.compile(r"[^\W_]+")
# The keys, in an event file, of the texts that people type freely.
REMARKS = {
    "announcement",
    "description",
    "note",
    "programme",
    "public_contact",
    "reason",
    "status_reason",
    "text",
    "void_reason",
}

_Json = dict[str, Any]


class Erased:
    """The recorded erasures. Texts are compared without regard to case, accents or punctuation."""

    def __init__(self, records: Iterable[Erasure] = ()) -> None:
        self.identities: set[uuid.UUID] = set()
        self._digests: dict[str, int] = {}
        self._lengths: set[int] = set()
        # What was added since, as rows that are not saved yet.
        self.new: list[Erasure] = []
        for record in records:
            self.include(record)
        self.new.clear()

    def include(self, record: Erasure) -> None:
        if record.identity and record.identity not in self.identities:
            self.identities.add(record.identity)
            self.new.append(Erasure(identity=record.identity))
        if record.digest and record.digest not in self._digests:
            self._digests[record.digest] = record.length
            self._lengths.add(record.length)
            self.new.append(Erasure(digest=record.digest, length=record.length))

    def add(self, *texts: str, identity: uuid.UUID | None = None) -> None:
        self.include(Erasure(identity=identity))
        for letters in filter(None, map(_letters, texts)):
            self.include(Erasure(digest=_digest(letters), length=len(letters)))

    def __contains__(self, text: str) -> bool:
        return bool(self._digests) and _digest(_letters(text)) in self._digests

    def scrub(self, text: str) -> str:
        """Puts “…” in place of each run of words that spells something erased."""
        if not self._digests:
            return text
        words, longest = list(_WORD.finditer(text)), max(self._lengths)
        keys = [name_key(word[0]) for word in words]
        parts, copied, first = [], 0, 0
        while first < len(words):
            letters, found = "", None
            for last in range(first, len(words)):
                if len(letters := letters + keys[last]) > longest:
                    break
                if len(letters) in self._lengths and _digest(letters) in self._digests:
                    found = last
            if found is not None:
                parts += [text[copied : words[first].start()], "…"]
                copied, first = words[found].end(), found
            first += 1
        return "".join([*parts, text[copied:]])


def remember_erasure(
    event: Event, texts: Iterable[str] = (), players: Iterable[Player] = (), *, all_contacts: bool = False
) -> None:
    """Records an erasure, and applies it to the event's kept copies and to tied deleted events.

    Call it under the event's lock, once the rows are blanked. `texts` are what they held.
    """
    erased = Erased(event.erasures.all())
    erased.add(*texts)
    identities = [player.identity for player in players]
    for identity in identities:
        erased.add(identity=identity)
    erase_from_copies(event, erased, all_contacts=all_contacts)
    _erase_from_deleted_events(event, set(map(str, identities)))


def erase_from_copies(event: Event, erased: Erased, *, all_contacts: bool = False) -> None:
    """Applies the erasures to the event's kept copies, and saves the new records.

    Namesakes whom the event still names are spared.
    """
    named = {str(each) for each in event.players.exclude(name="").values_list("identity", flat=True)}
    staff = set(event.staff.values_list("name", flat=True))
    for copy in event.kept_copies.iterator(chunk_size=1):
        _CopyEraser(erased, named, staff, all_contacts).erase(copy)
    for record in erased.new:
        record.event = event
    Erasure.objects.bulk_create(erased.new)


def _erase_from_deleted_events(event: Event, identities: set[str]) -> None:
    """Erases these finalists from their regional or their final, if that event is deleted."""
    for tied in KeptCopy.objects.filter(event=None).defer("content") if identities else ():
        twins = {
            theirs
            for tie in tied.finalist_ties
            for in_final, in_regional in tie["players"]
            for home, ours, theirs in (
                (tie["final"], in_final, in_regional),
                (tie["regional"], in_regional, in_final),
            )
            if home == event.pk and ours in identities
        }
        if twins and tied.deletion:
            _erase_in_deletion(tied.deletion, twins)


def erase_from_deletions(deletions: Iterable[Deletion], player: Player, texts: Iterable[str]) -> None:
    """Erases the player from those deleted events that are a copy of theirs, or a friendly of their league.

    Call it while `player` has its name. `texts` are the e-mail addresses and phone numbers that go too.
    """
    for deletion in deletions:
        if twins := _twins_in(deletion, player):
            _erase_in_deletion(deletion, set(twins), texts)


def deletions_naming(player: Player) -> list[Deletion]:
    """The deleted events, whoever ran them, that still hold this player's name."""
    return [each for each in Deletion.objects.all() if any(_twins_in(each, player).values())]


def _twins_in(deletion: Deletion, player: Player) -> dict[str, str]:
    """By identity, the names that a deleted event has for this player."""
    if deletion.is_championship or (copy := deletion.copies.first()) is None:
        return {}
    document, league = copy.document, player.event.championship_id
    names = {identity: name for identity, name, _ in _players(document)}
    own = str(player.identity)
    twins = {own} if own in names and name_key(names[own]) == name_key(player.name) else set()
    if player.regular and league and deletion.championship_id == league:
        twins |= {identity for identity, regular in _regulars(document) if regular == str(player.regular)}
    return {identity: names[identity] for identity in twins}


def _erase_in_deletion(deletion: Deletion, identities: set[str], texts: Iterable[str] = ()) -> None:
    erased, copies = Erased(deletion.erasures.all()), list(deletion.copies.all())
    erased.add(*texts)
    for identity in identities:
        erased.add(identity=uuid.UUID(identity))
    latest = copies[0].document
    named = {identity for identity, name, _ in _players(latest) if name}
    staff = {member["name"] for member in latest.get("staff", ())}
    for copy in copies:
        _CopyEraser(erased, named, staff, all_contacts=False).erase(copy)
    for record in erased.new:
        record.deletion = deletion
    Erasure.objects.bulk_create(erased.new)


class _CopyEraser:
    def __init__(self, erased: Erased, named: set[str], staff: set[str], all_contacts: bool) -> None:
        self.erased, self.named, self.staff, self.all_contacts = erased, named, staff, all_contacts

    def erase(self, copy: KeptCopy) -> None:
        document, erased = copy.document, self.erased
        players = list(_players(document))
        # The copy may spell the name as it was before a correction.
        erased.add(*(name for identity, name, _ in players if uuid.UUID(identity) in erased.identities))
        for identity, name, (holder, key) in players:
            if uuid.UUID(identity) in erased.identities or (name in erased and identity not in self.named):
                holder[key] = "" if key == "name" else None
        for member in document.get("staff", ()):
            member["name"] = self._staff_name(member["name"])
        self._walk(document, self._erase_contact)
        self._walk(document, self._erase_remarks)
        copy.store(document)
        copy.save(update_fields=["content"])

    def _staff_name(self, name: str) -> str:
        return "" if name in self.erased and name not in self.staff else name

    def _erase_contact(self, holder: _Json) -> None:
        contact = holder.get("contact", {})
        if self.all_contacts or any(text in self.erased for text in contact.values()):
            self.erased.add(contact.get("email", ""), contact.get("phone", ""))
            holder.pop("contact", None)
            if "role" not in holder:  # A referee's card is no contact detail.
                holder.get("kept", {}).pop("link_hash", None)

    def _erase_remarks(self, holder: _Json) -> None:
        for key in REMARKS & holder.keys():
            if isinstance(holder[key], str):
                holder[key] = self.erased.scrub(holder[key])
        if isinstance(holder.get("referee"), str):
            holder["referee"] = self._staff_name(holder["referee"])

    def _walk(self, value: Any, visit: Any) -> None:
        if isinstance(value, dict):
            visit(value)
        for part in value.values() if isinstance(value, dict) else value:
            if isinstance(part, dict | list):
                self._walk(part, visit)


def _players(document: _Json) -> Iterable[tuple[str, str, tuple[Any, Any]]]:
    """Each player's identity and name, and the container and key at which the name is."""
    for group in (*document["teams"], *document.get("parties", ())):
        for place, identity in enumerate(group["player_identities"]):
            yield identity, group["players"][place] or "", (group["players"], place)
    for player in document.get("other_players", ()):
        yield player["identity"], player["name"], (player, "name")


def _regulars(document: _Json) -> Iterable[tuple[str, str | None]]:
    """The identity of each player of a team, with the regular that they are in its league."""
    for team in document["teams"]:
        yield from zip(team["player_identities"], team.get("regulars", ()), strict=False)
    for player in document.get("other_players", ()):
        yield player["identity"], player.get("regular")


def _letters(text: str) -> str:
    return "".join(map(name_key, _WORD.findall(text)))


def _digest(letters: str) -> str:
    return hashlib.blake2b(letters.encode(), digest_size=8).hexdigest()
