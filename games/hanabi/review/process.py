"""Reviews a game in a child process of low priority.

Most of a review is Python, which would hold the server's interpreter lock while requests wait. Run as a
module, this reads a game as JSON on standard input, and prints its review.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

import games
from games.hanabi.deal_file import read_deal
from games.hanabi.recorded import RecordedGame, read_steps, step_codes
from games.hanabi.review.losses import review

# Added to the time limit, for the child to start and to finish its spell of work on a busy machine.
_GRACE_SECONDS = 90


def described(game: RecordedGame) -> str:
    """The game as JSON text, which holds all that its review depends on."""
    return json.dumps([str(game.deck), game.first, step_codes(game.steps)])


def review_in_child(game: RecordedGame, seconds: float) -> dict[str, Any]:
    """The review, as `Review.stored` gives it. Raises `subprocess.SubprocessError` if the child fails."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    child = subprocess.run(
        [sys.executable, "-m", __name__, str(seconds)],
        input=described(game).encode(),
        capture_output=True,
        timeout=seconds + _GRACE_SECONDS,
        # `-m` looks in the working folder first, so the child runs the very code that we do.
        cwd=Path(games.__file__).parents[1],
        creationflags=flags,
    )
    if child.returncode:
        raise subprocess.SubprocessError(child.stderr.decode(errors="replace")[-400:])
    return dict(json.loads(child.stdout))


def _main(seconds: float) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    cards, first, codes = json.load(sys.stdin)
    deadline = monotonic() + seconds
    found = review(RecordedGame(read_deal(cards), first, read_steps(codes)), lambda: monotonic() >= deadline)
    json.dump(found.stored(), sys.stdout)


if __name__ == "__main__":
    _main(float(sys.argv[1]))
