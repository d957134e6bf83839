"""Renders an organiser's Markdown, within a bound on the size of its HTML."""

from markdown_it import MarkdownIt

from tournament.core.refusal import Refusal

# Ten times the longest text. A reference link repeats its whole URL at each use, so a text can far exceed it.
_MOST_HTML = 50_000
# HTML stays text. Images are off, since the pages load nothing from other sites.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(["image", "code"])


def prose_html(text: str) -> str | None:
    """The HTML, or None if it would be too large. Every heading is an <h3>, to fit under the page's own."""
    tokens = _markdown.parse(text)
    links = [child for token in tokens for child in token.children or () if child.type == "link_open"]
    if sum(len(str(value)) for link in links for value in link.attrs.values()) > _MOST_HTML:
        return None
    for link in links:
        link.attrSet("rel", "nofollow ugc noopener")
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h3"
    html: str = _markdown.renderer.render(tokens, _markdown.options, {})
    return html if len(html) <= _MOST_HTML else None


def check_prose(text: str, field: str | None = None) -> None:
    if prose_html(text) is None:
        raise Refusal(
            "This text would make the page too heavy. Use fewer or shorter links, and less formatting.", field
        )
