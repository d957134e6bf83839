from django.urls import path

from scoring.reviews.views import deals, pages, recorder

_REVIEW = "events/<slug:slug>/reviews/<int:number>/<int:table>/"

urlpatterns = [
    path(_REVIEW, pages.review, name="review"),
    path(f"{_REVIEW}better/<int:loss>/", pages.better_line, name="better-line"),
    path(f"{_REVIEW}hanab-live.json", pages.game_file, name="game-file"),
    path("events/<slug:slug>/deals/<int:number>/", deals.released_deal, name="released-deal"),
    path("events/<slug:slug>/deals/<int:number>/<int:spare>/", deals.released_deal, name="released-deal"),
    path(
        "events/<slug:slug>/deals/<int:number>/<int:spare>/hanab-live.json",
        deals.replay_file,
        name="replay-file",
    ),
    path("events/<slug:slug>/referee/games/<slug:key>/recording/", recorder.start, name="recording-start"),
    path(
        "events/<slug:slug>/referee/games/<slug:key>/recording/remove/",
        recorder.remove,
        name="recording-remove",
    ),
]
