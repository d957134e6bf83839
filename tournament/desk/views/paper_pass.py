"""The desk's form for paper sheets: a row a table, with a field for each score that is still missing."""

import json
from functools import cached_property

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.models import Game, Round
from games.rounds.formats import Variant
from games.rounds.round_edits import ASSIGNED, STAND_INS_NAMED, assign_referees, name_stand_ins
from scoring.models import Conflict, Sheet
from scoring.sheets.entries import GameReference
from scoring.sheets.event_state import EventState
from scoring.sheets.scores import checked_score
from scoring.sheets.sheets import SheetEntry, record_paper_sheets
from tournament.core.changes import Actor, change
from tournament.core.language import say
from tournament.core.names import tidy
from tournament.core.refusal import Refusal
from tournament.core.staff import referee_named
from tournament.core.submissions import seen
from tournament.desk.views.desk_rows import DeskRow, stored_rows
from tournament.tokens import new_token
from tournament.web.forms.merging import authors_since

# A row's name fields, in the order of every list of names here.
_NAME_FIELDS = ("referee", "stand-in-1", "stand-in-2")


class PaperPass:
    """Reads what was typed, and gives the rows to show.

    Fields are named after each game's key, so a score for a table that was since redrawn is a conflict. Names
    are merged three ways, like the fields of other forms, and are saved with or without a score.
    """

    def __init__(self, state: EventState, round: Round, data: QueryDict) -> None:
        self.state, self.round, self.data = state, round, data
        self.token = data.get("token", "")[:32] or new_token()
        self.errors: dict[str, str] = {}
        self.entries: list[tuple[SheetEntry, str]] = []
        # For rows with no score: the new referee's name by table number, and the new stand-ins by game key.
        self.referees: dict[int, str] = {}
        self.stand_ins: dict[str, list[str]] = {}
        # Names typed on a row that has since been redrawn.
        self.homeless: list[str] = []
        for key in (name.removeprefix("score-") for name in data if name.startswith("score-")):
            try:
                self._read(key)
            except Refusal as refusal:
                self.errors[key] = say(refusal)

    def lines(self) -> list[DeskRow]:
        return list(map(self._as_typed, self._rows) if self.data else self._rows.values())

    def save(self, actor: Actor) -> list[Sheet | Conflict]:
        """Saves every score and name, or none."""
        if self.errors:
            raise Refusal("Nothing was saved: check the marked tables.")
        if not (self.entries or self.referees or self.stand_ins or self.homeless):
            raise Refusal("Type at least one score.")
        with change(actor):
            if self.referees:
                staff = {table: referee_named(actor, name) for table, name in self.referees.items()}
                assign_referees(actor, self.round, staff)
            for key, names in self.stand_ins.items():
                name_stand_ins(actor, Game.objects.get(key=key), names)
            return record_paper_sheets(actor, self.entries)

    @cached_property
    def _rows(self) -> dict[str, DeskRow]:
        return {row.table.key: row for row in stored_rows(self.state, self.round)}

    def _typed(self, field: str, key: str) -> str:
        return self.data.get(f"{field}-{key}", "").strip()

    def _shown(self, key: str) -> list[str]:
        """The names that the row showed. A row that has its sheet sends none."""
        try:
            referee, first, second = json.loads(self._typed("shown", key))
        except (RecursionError, TypeError, ValueError):
            return ["", "", ""]
        return [str(referee), str(first), str(second)]

    def _stored(self, key: str) -> list[str]:
        return list(self._rows[key].stored) if key in self._rows else self._shown(key)

    def _merged(self, key: str) -> list[str]:
        """A name that was left as shown takes the stored one."""
        names = zip(_NAME_FIELDS, self._shown(key), self._stored(key), strict=True)
        return [
            tidy(self.data.get(name, ""))
            if (name := f"{kind}-{key}") in self.data and self.data[name] != shown
            else stored
            for kind, shown, stored in names
        ]

    def _read(self, key: str) -> None:
        row, score = self._rows.get(key), self._typed("score", key)
        names, stored = self._merged(key), self._stored(key)
        stand_ins = list(filter(None, names[1:]))
        if row and f"shown-{key}" in self.data:
            self._refuse_clashes(row, scored=bool(score))
        if score:
            # Without the marker, an empty field means that the typist refereed.
            referee = names[0] if f"shown-{key}" in self.data else self._typed("referee", key)
            self.entries.append((self._entry(key, score, stand_ins), referee))
        elif row is None:
            self.homeless += [name for name, was in zip(names, stored, strict=True) if name and name != was]
        else:
            if names[0] != stored[0]:
                self.referees[row.table.number] = names[0]
            if names[1:] != stored[1:] and row.table.has_stand_ins:
                self.stand_ins[key] = stand_ins

    def _refuse_clashes(self, row: DeskRow, *, scored: bool) -> None:
        key = row.table.key
        names = list(zip(self._shown(key), self._merged(key), self._stored(key), strict=True))
        if scored:  # Its referee goes on the sheet alone, and a second sheet is a conflict.
            names = names[1:] if row.table.sheet is None else []
        for shown, typed, stored in names:
            if stored not in (shown, typed):
                codes, about = (ASSIGNED.code, STAND_INS_NAMED.code, "sheet."), {"round": self.round.number}
                about["table"] = row.table.number
                authors = authors_since(self.round.event, seen().journal or 0, codes, about, named=True)
                raise Refusal(
                    "%(who)s entered “%(stored)s” meanwhile, where you typed “%(typed)s”.",
                    who=", ".join(authors) or _("Someone"),
                    stored=stored or "–",
                    typed=typed or "–",
                )

    def _entry(self, key: str, typed: str, stand_ins: list[str]) -> SheetEntry:
        table = self._typed("table", key)
        if not all(text.isdecimal() and len(text) <= 4 for text in (typed, table)):
            raise Refusal("“%(text)s” is not a whole score.", text=typed[:20])
        return SheetEntry(
            GameReference(key[:32], self.round.number, int(table)),
            checked_score(Variant(self.round.variant), int(typed)).total,
            stand_ins=stand_ins,
            key=f"{self.token}-{key[:32]}",
        )

    def _as_typed(self, key: str) -> DeskRow:
        names, error = tuple(self._merged(key)), self.errors.get(key, "")
        return self._rows[key]._replace(names=names, score=self._typed("score", key), error=error)
