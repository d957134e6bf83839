"""A template filter that renders an organiser's Markdown."""

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

# HTML stays text. Images are off, since the pages load nothing from other sites.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(["image", "code"])


@register.filter
def prose(text: str) -> SafeString:
    """Every heading becomes an <h3>, so that it fits under the page's own."""
    tokens = _markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h3"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow ugc noopener")
    return SafeString(_markdown.renderer.render(tokens, _markdown.options, {}))
