from django.urls import path

from tournament.backups import views

urlpatterns = [
    path("administration/backup/", views.backup, name="backup"),
]
