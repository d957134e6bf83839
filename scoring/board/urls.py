from django.urls import path

from scoring.board import pages
from scoring.board.championship import championship_embed, championship_page, player_page
from scoring.board.listings.home import event_list
from scoring.board.server_time import server_time
from scoring.board.sharing import views as sharing

urlpatterns = [
    path("events/<slug:slug>/", pages.board, name="board"),
    path("events/<slug:slug>/draw/", pages.draw, name="draw"),
    path("events/<slug:slug>/draw/<int:number>/", pages.draw, name="draw"),
    path("events/<slug:slug>/teams/stamps/", pages.team_stamps, name="team-stamps"),
    path("events/<slug:slug>/teams/<int:number>/", pages.team, name="team"),
    path("events/<slug:slug>/teams/<int:number>/card/", pages.team_card, name="team-card"),
    path("events/<slug:slug>/projector/", pages.projector, name="projector"),
    path("events/<slug:slug>/embed/", pages.embed, name="embed"),
    path("events/<slug:slug>/qr.svg", pages.board_code, name="board-code"),
    path("events/<slug:slug>/about/", pages.about, name="about"),
    path("events/<slug:slug>/calendar.ics", sharing.event_calendar, name="event-calendar"),
    path("events/<slug:slug>/preview.png", sharing.event_preview, name="event-preview"),
    path("events/<slug:slug>/results.png", sharing.results_picture, name="results-picture"),
    path("events/", event_list, name="event-list"),
    path("preview.png", sharing.site_preview, name="site-preview"),
    path("pictures/<slug:digest>/small.webp", sharing.small_logo, name="small-logo"),
    path("championships/<slug:slug>/", championship_page, name="championship"),
    path("championships/<slug:slug>/players/<uuid:regular>/", player_page, name="league-player"),
    path("championships/<slug:slug>/embed/", championship_embed, name="championship-embed"),
    path("championships/<slug:slug>/calendar.ics", sharing.season_calendar, name="championship-calendar"),
    path("championships/<slug:slug>/preview.png", sharing.season_preview, name="championship-preview"),
    path("time/", server_time, name="time"),
]
