"""What the application sets up once, when Django starts."""

from django.apps import AppConfig

from tournament.core.language import use_french_ordinal


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        use_french_ordinal()
