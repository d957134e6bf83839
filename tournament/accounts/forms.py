"""The forms of an account."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.utils.translation import gettext_lazy as _

from tournament.core.names import NAME_LENGTH
from tournament.models import User


class NamesForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=NAME_LENGTH, help_text=_("It signs what you do in the journal.")
    )
    username = UsernameField(label=_("User name"), max_length=150, help_text=_("You sign in with it."))


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        required=False,
        help_text=_("Optional, and never public. A championship’s owner writes to its organisers there."),
    )


class AccountForm(EmailForm, NamesForm):
    pass


class CredentialsForm(NamesForm):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("10 characters or more."),
    )
    again = forms.CharField(
        label=_("Password, again"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "password" in data and "again" in data:
            if data["password"] != data["again"]:
                self.add_error("again", _("The two passwords differ."))
            owner = User(name=data.get("name", ""), username=data.get("username", ""))
            try:
                password_validation.validate_password(data["password"], owner)
            except forms.ValidationError as error:
                self.add_error("password", error)
        return data


class InvitationForm(EmailForm):
    field_order = ["name"]
    name = forms.CharField(label=_("Organiser’s name"), max_length=NAME_LENGTH)
    administrator = forms.BooleanField(
        label=_("Administrator"),
        required=False,
        help_text=_("An administrator manages every event and every account."),
    )


class SignInForm(AuthenticationForm):
    def get_invalid_login_error(self) -> forms.ValidationError:
        """The sign-in error. It says that an account is suspended only if the password was right."""
        data = self.cleaned_data
        found = User.objects.called(data["username"])
        if any(not user.is_active and user.check_password(data["password"]) for user in found):
            return forms.ValidationError(_("This account is suspended. Ask the administrator."), "inactive")
        return super().get_invalid_login_error()
