from django.urls import include, path

from scoring.desk.referee import disputes, history, room

_referee = [
    path("", room.tables, name="referee-tables"),
    path("entries/", room.entries, name="referee-entries"),
    path("rounds/<int:number>/", room.tables, name="referee-round"),
    path("rounds/<int:number>/tables/<int:table>/", room.table, name="referee-table"),
    path("conflicts/<int:conflict_id>/", disputes.settle, name="conflict"),
    path("games/<slug:key>/", history.history, name="game"),
    path("games/<slug:key>/extra-time/", history.extra_time, name="game-extra-time"),
    path("games/<slug:key>/sheets/<int:version>/over/<int:latest>/", history.restore, name="sheet-restore"),
    path("games/<slug:key>/penalties/<int:penalty_id>/cancel/", history.cancel, name="penalty-cancel"),
]

urlpatterns = [path("events/<slug:slug>/referee/", include(_referee))]
