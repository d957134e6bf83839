from django.urls import path

from tournament.privacy.people import erase_contacts
from tournament.privacy.views import my_data, notice, organisers
from tournament.web.shortcuts import button

_DESK = "events/<slug:slug>/desk/settings/privacy/"

urlpatterns = [
    path("privacy/", notice.notice, name="privacy-notice"),
    path("administration/privacy/", notice.notice_settings, name="privacy-settings"),
    path("links/team/<str:secret>/data/", my_data.my_data, name="my-data"),
    path("account/people/", organisers.people, name="people"),
    path(_DESK, organisers.privacy, name="privacy"),
    path(f"{_DESK}contacts/", button(erase_contacts), name="erase-contacts"),
    path(f"{_DESK}export/", organisers.export, name="person-export"),
]
