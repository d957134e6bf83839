"""The <meta> tags from which messaging apps and social networks build a link's preview (Open Graph)."""

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.board.sharing.links import absolute
from scoring.board.sharing.summaries import summary
from scoring.board.stages import version_of
from scoring.results.shapes import Results

SIZE = (1200, 630)

_TAGS = (
    '<meta name="description" content="{description}">'
    '<meta property="og:type" content="website">'
    '<meta property="og:site_name" content="Hanabi">'
    '<meta property="og:title" content="{title}">'
    '<meta property="og:description" content="{description}">'
    '<meta property="og:image" content="{picture}">'
    '<meta property="og:image:width" content="{width}">'
    '<meta property="og:image:height" content="{height}">'
    '<meta name="twitter:card" content="summary_large_image">'
)


def preview_tags(title: str, description: str, picture: str, version: str = "") -> SafeString:
    """Networks keep a picture by its address, so that address has the `version`."""
    address = f"{absolute(picture)}?lang={get_language()}{f'&v={version}' if version else ''}"
    return format_html(
        _TAGS, title=title, description=description, picture=address, width=SIZE[0], height=SIZE[1]
    )


def event_tags(results: Results, about: str = "") -> SafeString:
    """`about` names a page's own subject, such as a team. An unlisted event asks not to be indexed."""
    event = results.event
    title, picture = (
        f"{about} · {event.name}" if about else event.name,
        reverse("event-preview", args=[event.slug]),
    )
    tags = preview_tags(title, summary(results), picture, version_of(results))
    return tags + SafeString('<meta name="robots" content="noindex">' if event.unlisted else "")
