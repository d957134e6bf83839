"""Keeps released Python names importable after a move or a rename, with a `DeprecationWarning`.

To move or rename a released module, function or class, add its line to `_NEW_NAMES`. Importing this
module, as each of the three packages does, puts the finder in place.
"""

import importlib
import sys
import warnings
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_NEW_NAMES = {
    # Modules. A package that was shared out among others has no new name.
    "games.attendance": "games.registration.attendance",
    "games.hanabi.bounds": "games.hanabi.solver.bounds",
    "games.hanabi.formula": "games.hanabi.solver.formula",
    "games.hanabi.sat": "games.hanabi.solver.sat",
    "games.hanabi.search": "games.hanabi.solver.search",
    "games.line_ups": "games.registration.line_ups",
    "games.lookahead": "games.seating.lookahead",
    "games.matching": "games.seating.matching",
    "games.meetings": "games.seating.meetings",
    "games.pairing": "games.seating.pairing",
    "games.policies": "games.seating.policies",
    "games.repair": "games.seating.repair",
    "games.sign_up": "games.registration.sign_up",
    "scoring.board.chart": "scoring.board.teams.chart",
    "scoring.desk.carrying": "tournament.web.forms.uploads",
    "scoring.results.contract": "scoring.api.documents",
    "scoring.transfer.backups": "tournament.storage.backups",
    "scoring.transfer.spreadsheets.calamine_process": "tournament.spreadsheets.calamine_process",
    "scoring.transfer.spreadsheets.cells": "games.registration.team_lists.cells",
    "scoring.transfer.spreadsheets.decoding": "tournament.spreadsheets.decoding",
    "scoring.transfer.spreadsheets.delimited": "tournament.spreadsheets.delimited",
    "scoring.transfer.spreadsheets.entries": "games.registration.team_lists.entries",
    "scoring.transfer.spreadsheets.files": "tournament.spreadsheets.files",
    "scoring.transfer.spreadsheets.findings": "games.registration.team_lists.findings",
    "scoring.transfer.spreadsheets.grid": "tournament.spreadsheets.grid",
    "scoring.transfer.spreadsheets.guard": "tournament.spreadsheets.guard",
    "scoring.transfer.spreadsheets.headers": "games.registration.team_lists.headers",
    "scoring.transfer.spreadsheets.mapping": "games.registration.team_lists.mapping",
    "scoring.transfer.spreadsheets.reading": "games.registration.team_lists.reading",
    "scoring.transfer.spreadsheets.roles": "games.registration.team_lists.roles",
    "scoring.transfer.spreadsheets.team_sheet": "games.registration.team_lists.team_sheet",
    "scoring.transfer.spreadsheets.teams": "games.registration.team_lists.teams",
    "scoring.transfer.spreadsheets.workbooks": "tournament.spreadsheets.workbooks",
    "scoring.transfer.spreadsheets.writers": "tournament.spreadsheets.writers",
    "scoring.transfer.team_import": "games.registration.team_import",
    "tournament.access": "tournament.web.access",
    "tournament.addresses": "tournament.web.addresses",
    "tournament.changes": "tournament.core.changes",
    "tournament.commands": "tournament.project.commands",
    "tournament.entity_tags": "tournament.web.entity_tags",
    "tournament.form_pages": "tournament.web.forms.pages",
    "tournament.journal": "tournament.core.journal",
    "tournament.language": "tournament.core.language",
    "tournament.live": "tournament.web.live",
    "tournament.names": "tournament.core.names",
    "tournament.project.clients": "tournament.web.clients",
    "tournament.project.handler": "tournament.project.servers.handler",
    "tournament.project.whole_requests": "tournament.project.servers.whole_requests",
    "tournament.project.worker": "tournament.project.servers.worker",
    "tournament.reading": "tournament.core.reading",
    "tournament.refusal": "tournament.core.refusal",
    "tournament.schema": "tournament.storage.schema",
    "tournament.snapshots": "tournament.storage.snapshots",
    "scoring.transfer.spreadsheets": "",
    # Functions and classes, under the module that now stands for theirs.
    "games.draw:besides": "games.draw:tables_of_other_rounds",
    "games.hanabi.engine:Ending": "games.hanabi.engine:GameEnd",
    "games.hanabi.engine:Game": "games.hanabi.engine:GameState",
    "games.hanabi.engine:Line": "games.hanabi.engine:LineOfPlay",
    "games.hanabi.hanab_live:Recording": "games.hanabi.hanab_live:LiveGame",
    "games.registration.team_lists.entries:Entry": "games.registration.team_lists.entries:TeamRow",
    "games.registration.team_lists.roles:Role": "games.registration.team_lists.roles:ColumnRole",
    "scoring.api.documents:number": "scoring.api.schemas:number",
    "scoring.board.deals:Step": "scoring.board.reviews.viewer:ShownTurn",
    "scoring.board.seating:Place": "scoring.board.seating:SeatListing",
    "scoring.board.store:Made": "scoring.board.store:Cached",
    "scoring.desk.referee.table_list:TableState": "scoring.desk.retired:TableState",
    "scoring.desk.referee.table_list:table_states": "scoring.desk.retired:table_states",
    "scoring.desk.rounds.next_step:Step": "scoring.desk.rounds.next_step:NextStep",
    "scoring.desk.rounds.paper_pass:Line": "scoring.desk.retired:Line",
    "scoring.desk.setup.events:championship_desk": "scoring.desk.season.desk:championship_desk",
    "scoring.desk.setup.events:new_championship": "scoring.desk.season.settings:new_championship",
    "scoring.desk.setup.events:new_championship_event": "scoring.desk.season.settings:new_championship_event",
    "scoring.desk.setup.events:new_organiser": "scoring.desk.setup.organisers:new_organiser",
    "scoring.desk.setup.events:organiser_numbered": "scoring.desk.setup.organisers:organiser_numbered",
    "scoring.desk.setup.forms:OrganiserForm": "scoring.desk.setup.organisers:OrganiserForm",
    "scoring.desk.setup.records:journal": "scoring.desk.setup.journal:journal",
    "scoring.desk.teams.views:admit": "scoring.desk.teams.status:admit",
    "scoring.desk.teams.views:check_in": "scoring.desk.teams.status:check_in",
    "scoring.desk.teams.views:exclude": "scoring.desk.teams.status:exclude",
    "scoring.desk.teams.views:no_shows": "scoring.desk.teams.status:no_shows",
    "scoring.desk.teams.views:reinstate": "scoring.desk.teams.status:reinstate",
    "scoring.desk.teams.views:join": "scoring.desk.teams.line_ups:join",
    "scoring.desk.teams.views:split": "scoring.desk.teams.line_ups:split",
    "scoring.desk.teams.views:substitute": "scoring.desk.teams.line_ups:substitute",
    "scoring.desk.teams.views:new_link": "scoring.desk.teams.links:new_link",
    "scoring.models.records:Entry": "scoring.models.records:KeyedRecord",
    "scoring.transfer.event_file.replacing:Ties": "scoring.transfer.event_file.replacing:KeptReferences",
    "tournament.championships:visiting": "tournament.organisers:guest_organiser",
    "tournament.core.journal:Line": "tournament.core.journal:EntryKind",
    "tournament.core.journal:Told": "tournament.core.journal:WordedEntry",
    "tournament.core.journal:tell": "tournament.core.journal:worded_entries",
    "tournament.project.servers:gunicorn_options": "tournament.project.servers.running:gunicorn_options",
    "tournament.project.servers:run": "tournament.project.servers.running:run",
    "tournament.web.forms.uploads:carried": "tournament.web.forms.uploads:packed_for_form",
    "tournament.web.forms.uploads:received": "tournament.web.forms.uploads:uploaded_content",
}
_MODULES_WITH_OLD_NAMES = {old.partition(":")[0] for old in _NEW_NAMES if ":" in old}


def _warn(old: str, new: str) -> None:
    """Blames the importing line, since Python hides a warning that it attributes to a library."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals["__name__"].startswith((__name__, "importlib")):
        # `warnings` does not count the import system's own frames.
        level += "_bootstrap" not in frame.f_code.co_filename
        frame = frame.f_back
    advice = f"use {new}" if new else "its modules have moved"
    warnings.warn(f"{old} is deprecated: {advice}.", DeprecationWarning, level)


class _Alias(Loader):
    """Makes the old name import the very module that has the new one."""

    def exec_module(self, module: ModuleType) -> None:
        old, new = module.__name__, _NEW_NAMES[module.__name__]
        _warn(old, new)
        if new:
            sys.modules[old] = importlib.import_module(new)


class _WithOldNames(Loader):
    """Loads a module as usual, and gives it a `__getattr__` for the names that it had."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader

    def exec_module(self, module: ModuleType) -> None:
        def renamed(name: str) -> Any:
            if (new := _NEW_NAMES.get(f"{module.__name__}:{name}")) is None:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            home, _, new_name = new.partition(":")
            _warn(f"{module.__name__}.{name}", f"{home}.{new_name}")
            return getattr(importlib.import_module(home), new_name)

        vars(module)["__getattr__"] = renamed
        self.loader.exec_module(module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if name in _NEW_NAMES:
            return ModuleSpec(name, _Alias(), is_package=not _NEW_NAMES[name])
        spec = PathFinder.find_spec(name, path) if name in _MODULES_WITH_OLD_NAMES else None
        if spec and spec.loader:
            spec.loader = _WithOldNames(spec.loader)
        return spec


sys.meta_path.insert(0, _Finder())
