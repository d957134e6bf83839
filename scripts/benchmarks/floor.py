"""The floor: a bare Django view with the default middleware, one indexed SQLite query and a 10 KB body.

It takes the product's gunicorn and database settings, and is started as the product is, with `serve`.
"""

import django
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournament.project import settings as product
from tournament.project.servers import running, sockets

BODY = b"x" * 10_000


def page(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision FROM event WHERE slug = %s", ["final"])
        cursor.fetchone()
    return HttpResponse(BODY)


urlpatterns = [path("", page), path("health/", page)]

if __name__ == "__main__":
    settings.configure(
        **{
            name: getattr(product, name)
            for name in ("SECRET_KEY", "DATABASES", "WORKERS", "THREADS", "PROXIES", "LOGGING")
        },
        ALLOWED_HOSTS=["*"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
    )
    django.setup()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS event (slug TEXT PRIMARY KEY, revision TEXT)")
        cursor.execute("REPLACE INTO event VALUES ('final', '1')")
    running.run(sockets.listen("127.0.0.1", product.SERVE_PORT))
