"""The API's docs page, drawn from its OpenAPI document.

Swagger UI, which django-ninja would serve, exists in English only and fails the accessibility checks.
"""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = _document(api)
        routes = {
            path: _type(methods["get"]["responses"][200]["content"]["application/json"]["schema"])
            for path, methods in document["paths"].items()
        }
        shapes = {
            name: [(key, _type(value), _about(value)) for key, value in schema["properties"].items()]
            for name, schema in document["components"]["schemas"].items()
        }
        return render(
            request,
            "api/reference.html",
            {"about": _about(document["info"]), "routes": routes, "shapes": shapes},
        )


@cache
def _document(api: NinjaAPI) -> dict[str, Any]:
    """The OpenAPI document, made once: it depends on the code alone, and is slower to make than the page."""
    return api.get_openapi_schema()


def _about(schema: dict[str, Any]) -> str:
    return gettext(schema["description"]) if "description" in schema else ""


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(f'"{value}"' for value in schema["enum"])
    return f"[{_type(schema['items'])}]" if "items" in schema else schema.get("format", schema["type"])
