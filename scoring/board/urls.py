from django.urls import path

from scoring.board.server_time import server_time

urlpatterns = [path("time/", server_time, name="time")]
