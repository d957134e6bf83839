"""What djLint leaves unchecked in the templates."""

from tests.servers import ROOT


def test_no_template_line_passes_110_characters():
    long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in (ROOT / "templates").rglob("*.html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 110
    ]
    assert not long, "\n".join(long)
