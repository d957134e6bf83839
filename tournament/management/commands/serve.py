"""The `serve` command: checks and migrates the database, then runs the web server."""

import socket
import sys
from io import StringIO
from typing import Any

import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.accounts import links
from tournament.backups.integrity import check_database
from tournament.backups.schema import migrate_if_needed
from tournament.laptop import desktop
from tournament.management.base import RefusingCommand
from tournament.project.servers import running_site, starting
from tournament.project.servers.reloading import serve_with_reloader
from tournament.project.static_files import collect_static_files
from tournament.web import addresses


class Command(RefusingCommand):
    help = gettext_lazy("Starts the site.")
    # The check comes before the migrations.
    needs_database = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # The command line looks for `--demo`, spelt out, before the settings are read.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=settings.SERVE_PORT, help=_("8000 by default"))
        parser.add_argument("--lan", action="store_true", help=_("let the venue’s phones connect"))
        parser.add_argument("--demo", action="store_true", help=_("open a fictional championship"))
        parser.add_argument(
            "--reload",
            action="store_true",
            help=_("for development: restart when the code changes, and show tracebacks"),
        )

    def handle(self, *args: Any, port: int, lan: bool, reload: bool = False, **options: Any) -> None:
        check_database()
        migrate_if_needed()
        if lan:
            settings.SERVE_HOST = addresses.EVERY_INTERFACE
        if reload:
            serve_with_reloader(lambda: starting.listen_on(settings.SERVE_HOST, port), self._serve)
        else:
            self._serve(starting.listen_on(settings.SERVE_HOST, port), lan=lan)

    def _serve(self, listener: socket.socket, *, lan: bool = False) -> None:
        # Several `serve` may share a data folder. The launcher opens the first.
        if running_site.claim():
            running_site.announce()
        collect_static_files()
        self._greet(lan=lan)
        starting.run_site(listener, stop_on_hangup=desktop.runs_in_a_window())

    def _greet(self, *, lan: bool) -> None:
        here = settings.SITE_URL or f"http://127.0.0.1:{settings.SERVE_PORT}"
        self.stdout.write(
            _("Hanabi is running at %(address)s. Press Ctrl+C to stop.") % {"address": here + "/"}
        )
        self.stdout.write(_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR})
        if lan:
            self._show_network()
        if settings.DEMO:
            link = call_command("load_demo", stdout=StringIO())
            self.stdout.write("\n" + _("Open this link to enter the fictional demo:") + f"\n  {here}{link}\n")
        elif not links.has_administrator() and settings.SITE_URL:
            # A hosted site's output is a log, and no link belongs in one.
            self.stdout.write(
                _("To create the administrator’s account, run: hanabi-tournament administrator_link")
            )
        elif not links.has_administrator():
            invitation = _("Open this one-time link to create the administrator’s account:")
            self.stdout.write(f"\n{invitation}\n  {here}{links.first_administrator_link()}\n")
        self.stdout.flush()

    def _show_network(self) -> None:
        found = [f"http://{address}:{settings.SERVE_PORT}/" for address in addresses.lan_addresses()]
        if not found:
            self.stdout.write(
                _("This machine is on no network. Join the venue’s Wi-Fi, so that phones can connect.")
            )
            return
        self.stdout.write("\n" + _("Phones on the same network open %(address)s") % {"address": found[0]})
        segno.make_qr(found[0]).terminal(sys.stdout, compact=True, border=2)
        if found[1:]:
            self.stdout.write(_("If that fails, try: %(addresses)s") % {"addresses": " ".join(found[1:])})
