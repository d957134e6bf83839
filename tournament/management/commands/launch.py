"""The `launch` command, which the double-click launchers run: starts the site and opens the browser on it."""

import argparse
import socket
import sys
import time
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups import integrity, recovery
from tournament.backups.backups import restore_backup
from tournament.backups.restored_access import access_report
from tournament.backups.schema import migrate_if_needed
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.laptop import demo_process, desktop, tickets
from tournament.laptop.phones import printed_port
from tournament.management.base import RefusingCommand
from tournament.project import environment
from tournament.project.servers import running_site, starting
from tournament.project.static_files import collect_static_files

_PATIENCE_SECONDS = 120


class Command(RefusingCommand):
    help = gettext_lazy("Starts the site on this computer, and opens it in the browser.")
    # A second launch, perhaps of a newer release, must not migrate the database of the one that is running.
    needs_database = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # The command line looks for `--demo`, spelt out, before the settings are read.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        # Windows passes a file that is dropped on the launcher.
        parser.add_argument(
            "backup", nargs="?", type=Path, metavar="FILE", help=_("a backup to restore first")
        )
        parser.add_argument("--port", type=int, help=_("by default, 8000 or the next free one"))
        parser.add_argument("--demo", action="store_true", help=_("open a fictional championship"))
        parser.add_argument("--no-browser", action="store_true", help=_("only print the link to open"))
        # The port of the real site that started this demo, and that it must not outlive.
        parser.add_argument("--beside", type=int, help=argparse.SUPPRESS)

    def handle(
        self,
        *args: Any,
        backup: Path | None,
        port: int | None,
        no_browser: bool,
        beside: int | None,
        **options: Any,
    ) -> None:
        if settings.SITE_URL:
            raise Refusal("HANABI_URL is set, so this is a hosted site: start it with “serve”.")
        desktop.prepare_console()
        if site := _site_already_running():
            if backup:
                raise Refusal("To restore a backup, first close Hanabi’s other window.")
            self._write(_("Hanabi is already running, in another window. You can close this one."))
            if site.build != settings.BUILD:
                self._write(_("It is another version. To use this one, close that window and start again."))
            self._open(site, browser=not no_browser)
            return
        self._write(_("Hanabi is starting…"))
        if backup:
            self._offer_restore(backup)
        self._offer_recovery()
        migrate_if_needed()
        listener = _listen(port)
        collect_static_files()
        if settings.DEMO:
            call_command("load_demo", stdout=StringIO())
        self._open(running_site.announce(), browser=not no_browser)
        self._write(_("Your events are kept in %(folder)s") % {"folder": settings.DATA_DIR})
        self._write(_("Leave this window open while you use Hanabi. To stop Hanabi, close it."))
        threads = [partial(demo_process.stop_with_site, beside)] if beside else []
        starting.run_site(listener, *threads, stop_on_hangup=True)

    def _open(self, site: running_site.Site, *, browser: bool) -> None:
        link = site.url + tickets.issue(settings.DATA_DIR)
        if browser:
            desktop.open_browser(link)
            self._write(_("Hanabi opens in your browser. If it does not, open this link:") + f"\n  {link}")
        else:
            self._write(_("Open this link in your browser:") + f"\n  {link}")

    def _offer_recovery(self) -> None:
        damage = integrity.find_damage()
        if not damage:
            return
        self._write(f"{say(damage.problem)}\n{say(damage.remedy)}")
        if damage.copy:
            self._write(_("Press Enter to go back to that copy. To change nothing, close this window."))
        else:
            self._write(_("Press Enter to start with no events. To change nothing, close this window."))
        _await_consent()
        if aside := recovery.recover(damage.copy):
            self._write(_("Done. The damaged file is kept as %(file)s") % {"file": aside})
        if damage.copy:
            self._write("\n".join(map(say, access_report(None))))

    def _offer_restore(self, backup: Path) -> None:
        self._write(_("Replace every event and account with those of %(file)s?") % {"file": backup})
        self._write(_("Press Enter to go back to that copy. To change nothing, close this window."))
        _await_consent()
        kept, report = restore_backup(backup, replace=True)
        if kept:
            self._write(_("What was replaced is kept in %(file)s") % {"file": kept})
        self._write("\n".join(map(say, report)))

    def _write(self, text: str) -> None:
        self.stdout.write(f"{text}\n\n")
        self.stdout.flush()


def _await_consent() -> None:
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer or answer.strip().lower() not in ("", "y", "yes", "o", "oui"):
        raise Refusal("Nothing was changed.")


def _site_already_running() -> running_site.Site | None:
    """None once this process has the data folder. Waits for another that is still starting, or stopping."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not running_site.claim():
        if (site := running_site.find(settings.DATA_DIR)) and site.is_listening():
            return site
        if time.monotonic() > deadline:
            raise Refusal("Hanabi is still starting in another window. Look at that one, or close it.")
    return None


def _listen(port: int | None) -> socket.socket:
    if port is not None or environment.text("HANABI_PORT"):
        return starting.listen_on(settings.SERVE_HOST, settings.SERVE_PORT if port is None else port)
    # Those that printed QR codes and bookmarks lead to.
    listener = starting.listen_on_free_port(settings.SERVE_HOST, printed_port(), running_site.last_port())
    running_site.remember_port()
    return listener
