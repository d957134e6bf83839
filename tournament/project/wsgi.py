"""The WSGI application. Run `hanabi-tournament migrate` first if you serve it with a server of your own."""

import os

import django

from tournament.project.servers.handler import RepeatingHandler
from tournament.project.servers.whole_requests import whole_requests
from tournament.project.static_files import collect_static_files
from tournament.web.addresses import noticing_phones

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")
django.setup(set_prefix=False)
collect_static_files()
_handler = RepeatingHandler()
application = noticing_phones(whole_requests(_handler))
# For the `PollLane` of our own servers.
application.handler = _handler  # type: ignore[attr-defined]
