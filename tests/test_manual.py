"""The manual's examples work, and its keys and links are true."""

import re
import shlex

import pytest

from tests.support.paths import ROOT
from tracker.app import OverrollApp
from tracker.cli.main import main
from tracker.ui.bindings import default_keys, shown
from tracker.ui.board.game_master import GameMasterScreen

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_TERMINAL_OR_A_KEY = {"demo", "play", "review", "watch", "join", "invite", "host"}


def text_of(page):
    return page.read_text(encoding="utf-8")


def calls_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", text_of(page), re.S)
    calls = [
        shlex.split(line)[1:]
        for block in blocks
        for line in block.split("\n")
        if line.strip().startswith("overroll ")
    ]
    return [words for words in calls if words[0] not in NEEDS_A_TERMINAL_OR_A_KEY]


@pytest.mark.parametrize("page", [page for page in PAGES if calls_in(page)], ids=lambda page: page.name)
def test_its_calls_work(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for words in calls_in(page):
        assert main(words) == 0, capsys.readouterr().err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)]+)\)", text_of(page)):
        name, _hash, anchor = link.partition("#")
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
        assert not anchor or anchor in [
            re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings
        ], link


def test_the_readme_names_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def pictures_in(page):
    return [page.parent / link for link in re.findall(r"!\[.*?\]\((.*?)\)", text_of(page))]


def test_every_picture_is_shown():
    shown_ones = {picture for page in PAGES for picture in pictures_in(page)}
    assert shown_ones == set((ROOT / "docs" / "pictures").rglob("*.svg"))


def test_the_german_guide_has_the_english_ones_sections_and_its_own_pictures():
    english, german = ROOT / "docs" / "guide.md", ROOT / "docs" / "anleitung.md"
    assert re.findall(r"^#+", text_of(german), re.M) == re.findall(r"^#+", text_of(english), re.M)
    assert pictures_in(german) == [path.parents[1] / "de" / path.name for path in pictures_in(english)]


def tables_of_keys():
    """The GM's bindings in Markdown, with a table for each group of the help."""
    tables = {}
    for name, binding in OverrollApp.bindings_of(GameMasterScreen).items():
        heading = binding.group.description
        rows = tables.setdefault(heading, [f"### {heading}", "", "| Key | Does | Name |", "|---|---|---|"])
        keys = " ".join(f"`{shown(key)}`" for key in default_keys(binding))
        rows.append(f"| {keys} | {binding.tooltip} | `{name}` |")
    tables["General"] = tables.pop("General")
    return "\n\n".join("\n".join(rows) for rows in tables.values())


def test_the_tables_of_keys_are_the_bindings():
    page = text_of(ROOT / "docs" / "keys.md")
    assert page[page.index("### The round") :] == tables_of_keys() + "\n"


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in text_of(PAGES[0]).split("\n") if line.endswith("pytest")]
    assert command.replace(" && ", "\n") in text_of(ROOT / ".ci" / "run")
