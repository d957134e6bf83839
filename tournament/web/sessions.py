"""Django's database sessions, read with a compiled query, since every staff page and poll reads one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from tournament.core.compiled import compiled


@compiled
def _stored(key: str) -> QuerySet[Session, tuple[object, ...]]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")


# The class's name salts the signature of stored sessions, so it must stay that of Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        # The key comes from a cookie, and PostgreSQL refuses some characters.
        key = self.session_key or ""
        for data, expiry in _stored(key) if key.isascii() and key.isalnum() else ():
            if expiry > timezone.now():
                return self.decode(data)
        self._session_key = None
        return {}
