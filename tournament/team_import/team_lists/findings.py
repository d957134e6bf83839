"""The result of reading a sheet: teams, problems, notices and questions."""

from dataclasses import dataclass, field

from tournament.core.refusal import Phrase

_QUOTED_LENGTH = 60
SAME_PERSON_CHOICES = {"same": Phrase("The same person: count them once"), "two": Phrase("Two players")}


@dataclass(frozen=True)
class OtherContact:
    """The contact of some of a team's players, who registered apart from the others."""

    # Positions in `SheetTeam.players`, from 0.
    places: tuple[int, ...]
    club: str
    contact: str
    email: str
    phone: str


@dataclass(frozen=True)
class SheetTeam:
    """A team as the sheet gives it, or a party of one or three. Of four players, the first two are pair A.

    The name is empty where the sheet gives none.
    """

    name: str
    players: tuple[str, ...]
    club: str = ""
    contact: str = ""
    email: str = ""
    phone: str = ""
    status: str = "active"
    line: int = 0
    other_contacts: tuple[OtherContact, ...] = ()

    @property
    def is_party(self) -> bool:
        """True of those who wait for teams to be made: one player, three, or friends with no team name."""
        return len(self.players) % 2 == 1 or not self.name


@dataclass(frozen=True)
class Remark:
    """A problem or a notice, with the line and the team that it is about."""

    cause: Phrase
    line: int = 0
    team: str = ""

    @property
    def message(self) -> Phrase:
        if not self.line:
            return self.cause
        if not self.team:
            return Phrase("Line %(line)s: %(cause)s", line=self.line, cause=self.cause)
        return Phrase(
            "Line %(line)s, team “%(team)s”: %(cause)s", line=self.line, team=self.team, cause=self.cause
        )


@dataclass(frozen=True)
class Question:
    """Something that the reader will not guess. The answer is a key of `choices`."""

    key: str
    remark: Remark
    choices: dict[str, Phrase]
    answer: str | None = None


@dataclass
class Findings:
    """All that was read from a sheet.

    A problem, or a question with no answer, stops the whole import. Notices must be shown.
    """

    teams: list[SheetTeam] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # The lines that were left out for their status, one by one.
    cancelled: list[SheetTeam] = field(default_factory=list)
    # Whether some problems are parties, which `Mapping.parties_wait` would let in.
    has_refused_parties: bool = False
    # The organiser's choices by key, since who is already registered can raise further questions.
    answers: dict[str, str] = field(default_factory=dict)


def in_line_order(remarks: list[Remark]) -> list[Remark]:
    return sorted(remarks, key=lambda remark: remark.line)


def short(text: str, length: int = _QUOTED_LENGTH) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[:length] + "…"
