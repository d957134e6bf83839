"""`python -m tournament` is the `hanabi-tournament` command, for the launchers, which install no script."""

from tournament.project.cli import main

if __name__ == "__main__":
    main()
