from django.urls import include, path

from scoring.sheets.views import attention, conflict_cards, history, room

_referee = [
    path("", room.tables, name="referee-tables"),
    path("entries/", room.entries, name="referee-entries"),
    path("rounds/<int:number>/", room.tables, name="referee-round"),
    path("rounds/<int:number>/tables/<int:table>/", room.table, name="referee-table"),
    path("conflicts/<int:conflict_id>/", conflict_cards.settle, name="conflict"),
    path("games/<slug:key>/", history.history, name="game"),
    path("games/<slug:key>/extra-time/", history.extra_time, name="game-extra-time"),
    path("games/<slug:key>/sheets/<int:version>/over/<int:latest>/", history.restore, name="sheet-restore"),
    path("games/<slug:key>/penalties/<int:penalty_id>/cancel/", history.cancel, name="penalty-cancel"),
    path("games/<slug:key>/sheets/<int:version>/withdraw/", history.withdraw, name="sheet-withdraw"),
    path("games/<slug:key>/penalties/<int:penalty_id>/repeated/", attention.repeated, name="sign-repeated"),
    path("calls/<int:call_id>/", attention.take, name="call-take"),
    path("reports/accept/", attention.accept, name="reports-accept"),
]

urlpatterns = [path("events/<slug:slug>/referee/", include(_referee))]
