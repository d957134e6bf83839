from tournament.project.settings import *  # noqa: F403
