"""The WSGI application. Run `hanabi-tournament migrate` first if you serve it with a server of your own."""

import os

import django

from tournament.project.handler import RepeatingHandler
from tournament.project.static_files import collect_static_files
from tournament.project.whole_requests import whole_requests

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")
django.setup(set_prefix=False)
collect_static_files()
application = whole_requests(RepeatingHandler())
