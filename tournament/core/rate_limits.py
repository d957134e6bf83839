"""How often a visitor may do something, counted in the database so that every process agrees."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournament.models import Event, SignUpTrace

# No limit looks further back.
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class RateLimit:
    name: str
    most: int
    period: timedelta

    def allows(self, event: Event, *who: object) -> bool:
        """Counts one more use by `who`, if the limit is not reached. Call it under the event's lock.

        The count is for the whole site, unless `who` includes the event's id. Only a keyed hash is stored.
        """
        now, key = timezone.now(), salted_hmac(self.name, ascii(who), algorithm="sha256").hexdigest()
        SignUpTrace.objects.filter(at__lt=now - WEEK).delete()
        if SignUpTrace.objects.filter(sender=key, at__gte=now - self.period).count() >= self.most:
            return False
        event.sign_up_traces.create(sender=key)
        return True
