from django.urls import URLPattern, path

from scoring.api.routes import api
from tournament.web.access import anyone

_urls = api.urls
for _pattern in _urls[0]:
    if isinstance(_pattern, URLPattern):
        anyone(_pattern.callback)

urlpatterns = [path("api/v1/", _urls)]
