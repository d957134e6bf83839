"""Django's `createsuperuser`, which here migrates first and makes an administrator."""

from django.contrib.auth.management.commands import createsuperuser
from django.utils.translation import gettext_lazy

from tournament.management.base import RefusingCommand


class Command(RefusingCommand, createsuperuser.Command):
    help = gettext_lazy(  # type: ignore[assignment]
        "Creates an administrator’s account. With --noinput, its password is DJANGO_SUPERUSER_PASSWORD."
    )
    requires_migrations_checks = False
