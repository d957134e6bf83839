"""What a laptop and a site say to each other.

The laptop posts to the link. The query string is a `Question`, and an update's body is a gzipped event file.
The site replies with an `Answer` in JSON. Both must be of the same release.
"""

from typing import Literal
from uuid import UUID

from django.conf import settings
from django.utils import translation
from pydantic import AwareDatetime, BaseModel, Field

from tournament.core.language import say
from tournament.core.refusal import Refusal

# A message in each language, since neither side knows who will read it.
Wording = dict[str, str]
_TOKEN = r"^[0-9a-f]{0,16}$"


class Question(BaseModel):
    release: str
    # "check" only says that the laptop is there. "give-back" is the last update.
    action: Literal["borrow", "check", "update", "give-back"]
    laptop: str = Field(default="", pattern=_TOKEN)
    # The event's revision on the laptop.
    revision: str = Field(default="", pattern=_TOKEN)
    # How many updates the laptop believes the site to have taken. With any other count, an update is
    # ignored, so one that is late or repeated changes nothing, whatever the clocks say.
    updates: int = 0


class Answer(BaseModel):
    now: AwareDatetime
    # If there is one, nothing was done and what follows means nothing.
    refusal: Wording = {}
    # As in `Loan`. They tell whether an update was taken: if not, it is sent again.
    key: str = Field(default="", pattern=_TOKEN)
    updates: int = Field(default=0, ge=0, lt=2**31)
    revision: str = Field(default="", pattern=_TOKEN)
    ended: Literal["", "given-back", "taken-back"] = ""
    # The identities of the players and contacts erased on the site, and of the players hidden there.
    erased: list[UUID] = []
    hidden: list[UUID] = []
    # The event file, in answer to "borrow".
    file: str = ""


def in_every_language(refusal: Refusal) -> Wording:
    wording = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            wording[language] = say(refusal)
    return wording


def in_this_language(wording: Wording) -> str:
    return wording.get(str(translation.get_language()), wording.get(settings.LANGUAGE_CODE, ""))
