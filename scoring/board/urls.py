from django.urls import path

from scoring.board import deals, pages
from scoring.board.championship import championship_page
from scoring.board.server_time import server_time

urlpatterns = [
    path("events/<slug:slug>/", pages.board, name="board"),
    path("events/<slug:slug>/draw/", pages.draw, name="draw"),
    path("events/<slug:slug>/draw/<int:number>/", pages.draw, name="draw"),
    path("events/<slug:slug>/teams/<int:number>/", pages.team, name="team"),
    path("events/<slug:slug>/teams/<int:number>/card/", pages.team_card, name="team-card"),
    path("events/<slug:slug>/projector/", pages.projector, name="projector"),
    path("events/<slug:slug>/embed/", pages.embed, name="embed"),
    path("events/<slug:slug>/qr.svg", pages.board_code, name="board-code"),
    path("events/<slug:slug>/deals/<int:number>/", deals.released_deal, name="released-deal"),
    path("events/<slug:slug>/deals/<int:number>/<int:spare>/", deals.released_deal, name="released-deal"),
    path(
        "events/<slug:slug>/deals/<int:number>/<int:spare>/hanab-live.json",
        deals.replay_file,
        name="replay-file",
    ),
    path("championships/<slug:slug>/", championship_page, name="championship"),
    path("time/", server_time, name="time"),
]
