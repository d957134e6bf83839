"""What reading a sheet yields: teams, and what there is to say about them."""

from dataclasses import dataclass, field

from tournament.core.refusal import Phrase

_QUOTED_LENGTH = 60


@dataclass(frozen=True)
class SheetTeam:
    """Of four players, the first two are pair A."""

    name: str
    players: tuple[str, ...]
    club: str = ""
    contact: str = ""
    email: str = ""
    phone: str = ""
    status: str = "active"
    line: int = 0


@dataclass(frozen=True)
class Remark:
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


@dataclass
class Findings:
    """A problem stops the whole import. A notice says what was assumed or left out, and must be shown."""

    teams: list[SheetTeam] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)


def in_line_order(remarks: list[Remark]) -> list[Remark]:
    return sorted(remarks, key=lambda remark: remark.line)


def short(text: str, length: int = _QUOTED_LENGTH) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[:length] + "…"
