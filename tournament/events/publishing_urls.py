from django.urls import path

from tournament.events.views import publishing

urlpatterns = [
    path("events/<slug:slug>/desk/publish/", publishing.publish_event, name="publish"),
    path("championships/<slug:slug>/desk/publish/", publishing.publish_season, name="championship-publish"),
]
