"""`import_teams SLUG FILE`"""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.registration.team_import import import_teams
from games.registration.team_lists.reading import read_spreadsheet
from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.project.commands import RefusingCommand, file_content, named_event
from tournament.spreadsheets.grid import MOST_BYTES


class Command(RefusingCommand):
    help = gettext_lazy("Registers the teams of a spreadsheet: all of them, or none.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("path", metavar="FILE", help="CSV, TSV, XLSX, ODS")
        parser.add_argument("--sheet", help=_("the worksheet to read, if several hold teams"))

    def handle(self, *args: Any, slug: str, path: str, sheet: str | None, **options: Any) -> None:
        actor = Actor.command_line(named_event(slug))
        plan = import_teams(actor, read_spreadsheet(file_content(path, MOST_BYTES), sheet))
        for notice in plan.notices:
            self.stdout.write(say(notice.message))
        self.stdout.write(say(plan.summary))
