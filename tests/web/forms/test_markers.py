"""Every POST form carries the fields that detect a repeated or a stale submission."""

import re

from django.conf import settings

TEMPLATES = settings.ASSETS_DIR / "templates"
POST_FORM = re.compile(r'<form\b[^>]*\bmethod="post".*?</form>', re.DOTALL | re.IGNORECASE)
INCLUDE = re.compile(r'{% include "([^"]+)".*?%}', re.DOTALL)
# It sends back every field of the form that led to it, these among them.
ECHOES_ANOTHER_FORM = "exclusion.html"


def with_includes(text):
    return INCLUDE.sub(lambda tag: (TEMPLATES / tag[1]).read_text(encoding="utf-8"), text)


def test_no_post_form_lacks_its_csrf_token_or_its_markers():
    forms = [
        (path.name, with_includes(form))
        for path in TEMPLATES.rglob("*.html")
        for form in POST_FORM.findall(path.read_text(encoding="utf-8"))
        if path.name != ECHOES_ANOTHER_FORM
    ]
    assert len(forms) > 40
    for tag in ("{% csrf_token %}", "{% form_markers %}"):
        assert [name for name, form in forms if tag not in form] == [], tag
