from tournament.models.accounts import User

__all__ = ["User"]
