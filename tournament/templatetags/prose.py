"""A template filter that renders an organiser's Markdown."""

from django import template
from django.utils.html import linebreaks
from django.utils.safestring import SafeString

from tournament.core.prose import prose_html

register = template.Library()


@register.filter
def prose(text: str) -> SafeString:
    """A stored text whose HTML would be too large is shown as it was typed."""
    html = prose_html(text)
    return SafeString(linebreaks(text, autoescape=True) if html is None else html)
