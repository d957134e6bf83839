"""Test clients whose requests go through the response cache, as they do under a real server."""

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse, HttpResponseBase
from django.test import Client
from django.test.client import ClientHandler

from tournament.web.response_cache import ResponseCache


class CachedSite:
    """One process's response cache, in front of Django. Its clients share it."""

    def __init__(self, **options):
        django = ClientHandler(enforce_csrf_checks=False)
        self.cache = ResponseCache(lambda environ, start_response: django(environ), **options)
        self.hits = 0

    def serve(self, client=None):
        """Gives the client, now served by this site. Its responses say whether they are `from_cache`."""
        client = client or Client()
        client.handler = self._respond
        return client

    def _respond(self, environ):
        started = []
        response = self.cache(environ, lambda *head: started.extend(head))
        if not isinstance(response, HttpResponseBase):
            status, headers = started
            response = HttpResponse(response, status=int(status[:3]))
            response.headers = type(response.headers)(dict(headers))
            response.wsgi_request = WSGIRequest(environ)
        response.from_cache = bool(started)
        self.hits += response.from_cache
        return response
