import json
import re

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from calibration.card import layout
from calibration.card.finder import find_card
from ui.cli import command
from ui.stored.settings import Settings


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C")
    return lambda *arguments: CliRunner().invoke(
        command, ["card", "--data-dir", "data", *arguments], catch_exceptions=False
    )


@pytest.mark.parametrize(("paper", "size"), [("a4", [297, 210]), ("letter", [279.4, 215.9])])
def test_the_pdf_is_one_page_at_true_size(card, tmp_path, paper, size):
    result = card("--paper", paper, "--json", "card.PDF")
    assert json.loads(result.stdout)["size_mm"] == size
    (page,) = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", (tmp_path / "card.PDF").read_bytes())
    assert [float(points) / 72 * 25.4 for points in page] == pytest.approx(size)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_json_names_the_boxes_of_the_png(card, paper):
    boxes = json.loads(card("--paper", paper, "--json", "card.png").stdout)["boxes"]
    zones = [layout.zone_at(*np.reshape(box["box"], (2, 2)).mean(axis=0)) for box in boxes]
    moves = ["stash", "job", "documents", "password", "deal", "encrypt"]
    assert zones == moves + [f"party {seat}" for seat in range(1, 7)]
    assert [(box["move"], box.get("seat")) for box in boxes[5:7]] == [
        ("encrypt", None),
        ("party", 1),
    ]
    page = np.asarray(Image.open("card.png"))
    found = find_card(page)
    assert found.paper == paper
    assert found.corners[2] == pytest.approx(page.shape[1::-1], abs=8)
    margin = page.copy()
    margin[75:-75, 75:-75] = 255  # printers leave up to 6.4 mm
    assert margin.min() == 255


def test_the_card_is_in_the_saved_language(card, tmp_path):
    card("english.pdf")
    Settings(tmp_path / "data").change(language="zh_TW")
    card("chinese.pdf")
    assert "In Security".encode("utf-16-be") in (tmp_path / "english.pdf").read_bytes()
    assert "駭客機密".encode("utf-16-be") in (tmp_path / "chinese.pdf").read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("card.docx", ".pdf or .png"), ("", ".pdf or .png"), ("folder.pdf", "cannot be written")],
)
def test_a_bad_file_is_an_error_that_leaves_nothing_behind(card, tmp_path, name, cause):
    (tmp_path / "folder.pdf").mkdir()
    result = card("--json", name)
    assert result.exit_code == 1
    assert cause in json.loads(result.stdout)["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["folder.pdf"]


def test_an_unknown_paper_is_bad_usage(card):
    assert card("--paper", "a3", "card.pdf").exit_code == 2
