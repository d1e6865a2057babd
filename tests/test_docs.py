import re

from companion.core import record
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "models/README.md", *(ROOT / "docs").rglob("*.md")]


def test_the_records_in_the_docs_are_legal():
    examples = [
        text
        for page in PAGES
        for text in re.findall(r"```record\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    assert [record.parse(text).position.awaiting for text in examples] == ["move", None, "roll"]


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)
