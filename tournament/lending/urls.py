from django.urls import path

from tournament.lending import views

urlpatterns = [
    path("events/<slug:slug>/desk/files/laptop/", views.lending, name="lending"),
    path("events/<slug:slug>/desk/files/laptop/take-back/", views.take_back, name="take-back"),
    path("links/laptop/<str:secret>/", views.laptop_link, name="laptop-link"),
]
