"""Builds mailto: links, which open a message in the user's own mail program."""

from collections.abc import Sequence
from urllib.parse import quote, urlencode

# Windows and Outlook drop or cut a link of about 2,000 characters.
LONGEST_LINK = 1800


def mailto(to: str = "", *, subject: str, text: str, blind_copies: Sequence[str] = ()) -> str:
    headers = {"bcc": ",".join(blind_copies), "subject": subject, "body": "\r\n".join(text.splitlines())}
    query = urlencode({name: value for name, value in headers.items() if value}, safe="@,", quote_via=quote)
    return f"mailto:{quote(to, safe='@')}?{query}"


def blind_copy_links(addresses: Sequence[str], subject: str, text: str) -> list[tuple[int, str]]:
    """As few links as hold every address in blind copy, each with its number of addresses."""
    batches: list[list[str]] = []
    for address in addresses:
        longer = [*batches[-1], address] if batches else None
        if longer and len(mailto(subject=subject, text=text, blind_copies=longer)) <= LONGEST_LINK:
            batches[-1] = longer
        else:
            batches.append([address])
    return [(len(batch), mailto(subject=subject, text=text, blind_copies=batch)) for batch in batches]
