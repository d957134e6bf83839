from django.urls import path

from scoring.leagues import views

urlpatterns = [
    path("championships/<slug:slug>/desk/regulars/", views.regular_list, name="league-regulars"),
    path(
        "championships/<slug:slug>/desk/regulars/<uuid:regular>/", views.regular_page, name="league-regular"
    ),
    path("events/<slug:slug>/desk/teams/identify/", views.identify, name="identify-player"),
]
