"""Organisers' accounts, and the one-time links that open them."""

from unicodedata import normalize

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from tournament.models.fields import EmailLineField, LineField


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Ignores case, since phones capitalise the first letter of whatever is typed."""
        found = self.called(username or "")
        if not found:
            raise self.model.DoesNotExist
        return next((user for user in found if user.username == username), found[0])

    def called(self, username: str) -> list["User"]:
        """Compared here, because SQLite takes É and é for two letters."""
        wanted = normalize("NFKC", username).casefold()
        names = self.values_list("pk", "username")
        return list(
            self.filter(pk__in=[pk for pk, name in names if normalize("NFKC", name).casefold() == wanted])
        )

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        """An administrator, for `createsuperuser`. With no password, `administrator_link` sets one later."""
        user = self.model(username=username, name=username[:100], is_administrator=True)
        user.set_password(password)
        user.save(using=self._db)
        return user


class User(AbstractBaseUser):
    username = models.CharField(_("user name"), max_length=150, unique=True)
    name = LineField(_("name"), max_length=100)
    email = EmailLineField(_("e-mail address"), blank=True)
    is_administrator = models.BooleanField(_("administrator"), default=False)
    is_active = models.BooleanField(default=True)
    # Whoever invited them may issue their link again, until they have a password.
    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    USERNAME_FIELD = "username"
    objects = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="user_name_unique_in_any_case")]

    def __str__(self) -> str:
        return self.name


class AccountLink(models.Model):
    """Lets its holder in once. Without a `user`, it creates the first administrator."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="links")
    # Whoever was shown the link could use it, so it ends with their own access. Empty for the command line.
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="issued_links")
    link_hash = models.CharField(max_length=64, unique=True)
    sets_password = models.BooleanField(default=True)
    expires_at = models.DateTimeField()
