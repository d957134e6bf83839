from django.urls import path

from scoring.desk.publishing import views

urlpatterns = [
    path("events/<slug:slug>/desk/publish/", views.publish_event, name="publish"),
    path("championships/<slug:slug>/desk/publish/", views.publish_season, name="championship-publish"),
]
