from django.urls import path

from scoring.reviews.views import pages

_REVIEW = "events/<slug:slug>/reviews/<int:number>/<int:table>/"

urlpatterns = [
    path(_REVIEW, pages.review, name="review"),
    path(f"{_REVIEW}better/<int:loss>/", pages.better_line, name="better-line"),
    path(f"{_REVIEW}hanab-live.json", pages.game_file, name="game-file"),
]
