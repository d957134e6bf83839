from django.urls import path

from tournament.privacy import views
from tournament.privacy.people import erase_contacts
from tournament.web.shortcuts import button

urlpatterns = [
    path("events/<slug:slug>/desk/settings/privacy/", views.privacy, name="privacy"),
    path("events/<slug:slug>/desk/settings/privacy/contacts/", button(erase_contacts), name="erase-contacts"),
]
