"""The WSGI application. Run `hanabi-tournament migrate` first if you serve it with a server of your own."""

import os

import django
from django.core.handlers.wsgi import WSGIHandler

from tournament.project.logs import logging_requests
from tournament.project.servers.whole_requests import whole_requests
from tournament.project.static_files import collect_static_files
from tournament.web.addresses import noticing_phones
from tournament.web.response_cache import ResponseCache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")
django.setup(set_prefix=False)
# Before the handler is made, since WhiteNoise lists the files then.
collect_static_files()
application = logging_requests(noticing_phones(whole_requests(ResponseCache(WSGIHandler()))))
