from django.urls import URLPattern, URLResolver, include, path

from games.draw import draw
from games.rounds import clock, round_edits
from games.rounds.lookups import round_of
from tournament.desk import closing, reseating
from tournament.desk.views import changes, desk
from tournament.web.shortcuts import button

_round = [
    path("", desk.round_page, name="round"),
    path("format/", changes.round_format, name="round-format"),
    path("remove/", button(round_edits.remove_round, round_of), name="round-remove"),
    path("draw/", button(draw.draw_round, round_of), name="round-draw"),
    path("redraw/", button(reseating.redraw_round, round_of), name="round-redraw"),
    path("swap/", changes.swap, name="round-swap"),
    path("repair/", changes.repair, name="round-repair"),
    path("add-table/", changes.new_table, name="round-add-table"),
    path("referees/", changes.assign, name="round-assign"),
    path("hold/", changes.hold, name="round-hold"),
    path("start/", changes.start, name="round-start"),
    path("cancel-start/", button(closing.cancel_start, round_of), name="round-cancel-start"),
    path("close/", changes.close, name="round-close"),
    path("reopen/", changes.reopen, name="round-reopen"),
    path("clock/pause/", button(clock.pause_clock, round_of), name="clock-pause"),
    path("clock/resume/", button(clock.resume_clock, round_of), name="clock-resume"),
    path("clock/restart/", button(clock.restart_clock, round_of), name="clock-restart"),
]

_desk: list[URLPattern | URLResolver] = [
    path("", desk.desk, name="desk"),
    path("announcement/", desk.announcement, name="announcement"),
    path("rounds/", changes.rounds, name="rounds"),
    path("rounds/add/", changes.round_format, name="round-add"),
    path("rounds/draw/", button(draw.draw_remaining_rounds), name="rounds-draw"),
    path("rounds/repair/", changes.repair, name="rounds-repair"),
    path("rounds/rest/", changes.rest_choice, name="rest-choice"),
    path("rounds/reveal/", button(round_edits.reveal_closed_rounds), name="rounds-reveal"),
    path("rounds/games/<slug:key>/void/", changes.void, name="game-void"),
    path("rounds/<int:number>/", include(_round)),
]

urlpatterns = [path("events/<slug:slug>/desk/", include(_desk))]
