"""Checks the SQLite database, and finds the newest good copy of it when it is damaged, empty or missing."""

import os
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from tournament.backups.copies import saved_copies
from tournament.backups.faults import Fault, database_file, fault_behind
from tournament.core.refusal import Phrase, Refusal

# In bytes: the smallest file that SQLite writes, and the one that merely connecting leaves.
_SMALLEST_DATABASE, _BLANK_DATABASE = 512, 4096


@dataclass(frozen=True)
class Damage:
    """A database that cannot be trusted. `copy` is the newest snapshot or backup that can."""

    problem: Phrase
    copy: Path | None
    may_hold_data: bool

    @property
    def remedy(self) -> Phrase:
        if self.copy is None:
            return Phrase("Its folder holds no good copy of it.")
        saved = datetime.fromtimestamp(self.copy.stat().st_mtime, UTC).astimezone()
        return Phrase(
            "The newest good copy is “%(file)s”, saved on %(date)s at %(time)s. It lacks whatever was "
            "entered later.",
            file=self.copy,
            date=f"{saved:%Y-%m-%d}",
            time=f"{saved:%H:%M}",
        )

    def refusal(self) -> Refusal:
        """A refusal that gives the problem, the remedy, and the command that applies it."""
        if self.copy:
            step = Phrase(
                "This restores it, and keeps the present file aside:\n%(command)s",
                command=command_line("restore", self.copy, "--replace"),
            )
        else:
            step = Phrase(
                "Either of these keeps the present file aside. The first restores a backup that you have "
                "elsewhere, and the second starts with no data:\n%(restore)s\n%(empty)s",
                restore=command_line("restore", "FILE", "--replace"),
                empty=command_line("restore", "--empty"),
            )
        return Refusal(
            "%(problem)s\n%(remedy)s\n%(step)s", problem=self.problem, remedy=self.remedy, step=step
        )


def check_database(*, every_page: bool = True) -> None:
    """Raises a refusal that names the way out, if the database is damaged, empty or missing."""
    if damage := find_damage(every_page=every_page):
        raise damage.refusal()


def find_damage(*, every_page: bool = True) -> Damage | None:
    """What is wrong with the SQLite file, or None: always None on PostgreSQL and at a first start.

    Without `every_page`, only the list of tables is read.
    """
    file = database_file()
    problem = _problem(file, every_page) if file else None
    if file is None or problem is None:
        return None
    if settings.DEMO:
        # The demo's data is fictional: delete it, and the demo loads itself again.
        connection.close()
        for path in with_its_log(file):
            path.unlink(missing_ok=True)
        return None
    copy = next(filter(is_good_copy, reversed(saved_copies())), None)
    return Damage(problem, copy, may_hold_data=file.exists() and file.stat().st_size > _BLANK_DATABASE)


def _problem(file: Path, every_page: bool) -> Phrase | None:
    if not file.exists():
        return Phrase("The data file “%(file)s” is missing.", file=file) if saved_copies() else None
    empty = Phrase("The data file “%(file)s” is empty.", file=file)
    # Never open a file this small: SQLite would take it for a new one, and delete its write-ahead log.
    if file.stat().st_size < _SMALLEST_DATABASE:
        # A file that DATABASE_URL names may have been created empty on purpose.
        return empty if saved_copies() or file == settings.DATA_DIR / "hanabi.sqlite3" else None
    tables = sound_tables(file, every_page=every_page)
    if tables is None:
        return Phrase("The data file “%(file)s” is damaged.", file=file)
    return empty if not tables and saved_copies() else None


def sound_tables(file: Path, *, every_page: bool = True) -> set[str] | None:
    """The names of a SQLite file's tables, or None if it is damaged. The file is not changed."""
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True, timeout=20)) as opened:
            tables = {name for (name,) in opened.execute("SELECT name FROM sqlite_master WHERE type='table'")}
            is_sound = not every_page or opened.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except UnicodeDecodeError:
        return None
    except sqlite3.Error as error:
        # SQLITE_ERROR means a senseless header or schema. An error with no code means garbled text.
        is_garbled = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR
        if is_garbled or fault_behind(error) is Fault.DAMAGED:
            return None
        raise
    return tables if is_sound else None


def is_good_copy(file: Path) -> bool:
    """Whether the file is a sound database of this program."""
    try:
        return {"django_migrations", "tournament_event"} <= (sound_tables(file) or set())
    except sqlite3.Error:
        return False


def with_its_log(file: Path) -> list[Path]:
    """The paths of a SQLite file, of the write-ahead log that holds its last commits, and of its index."""
    return [Path(f"{file}{suffix}") for suffix in ("", "-wal", "-shm")]


def command_line(*arguments: object) -> str:
    """One of our commands, as this user can paste it: `hanabi-tournament` is not always on the path."""
    started = Path(sys.argv[0]).absolute()
    found = shutil.which("hanabi-tournament")
    if found and Path(found).parent == Path(sys.executable).parent:
        program = ["hanabi-tournament"]
    elif started.stem == "hanabi-tournament":
        program = [str(started)]
    elif started.name == "manage.py":
        program = [sys.executable, str(started)]
    else:
        program = [sys.executable, "-m", "tournament"]
    words = [*program, *map(str, arguments)]
    if os.name == "nt":
        return "  " + " ".join(f'"{word}"' if " " in word else word for word in words)
    return "  " + shlex.join(words)
