"""Every POST form carries the fields that detect a repeated or a stale submission."""

import re

from django.conf import settings

POST_FORM = re.compile(r'<form\b[^>]*\bmethod="post".*?</form>', re.DOTALL | re.IGNORECASE)


def test_no_post_form_lacks_its_csrf_token_or_its_markers():
    forms = [
        (path.name, form)
        for path in (settings.ASSETS_DIR / "templates").rglob("*.html")
        for form in POST_FORM.findall(path.read_text(encoding="utf-8"))
    ]
    assert len(forms) > 40
    for tag in ("{% csrf_token %}", "{% form_markers %}"):
        assert [name for name, form in forms if tag not in form] == [], tag
