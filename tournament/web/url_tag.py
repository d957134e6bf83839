"""`{% url %}`, which remembers its answers: a staff page has thirty, and a list may have one a row.

The settings load this module as built-in template tags.
"""

from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import get_script_prefix, get_urlconf, reverse
from django.utils.html import escape

register = template.Library()


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    return node if node.kwargs or node.asvar else _URLNode(node.view_name, node.args, {}, None)


class _URLNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        values = tuple([str(each.resolve(context)) for each in self.args])
        return _address(self.view_name.resolve(context), values, get_script_prefix(), get_urlconf())


@lru_cache(maxsize=4096)
def _address(route: str, values: tuple[str, ...], prefix: str, routes: str | None) -> str:
    """`prefix` is the active one, given as part of the cache's key."""
    return escape(reverse(route, routes, values))
