"""The manual's examples work, and its keys and links are true."""

import re
import shlex
from pathlib import Path

import pytest

from tracker.cli.main import main
from tracker.ui.kit.actions import actions_of, shown
from tracker.ui.scenes.game_master import GameMaster

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_TERMINAL_OR_A_KEY = {"demo", "play", "review", "watch", "join", "invite"}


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


@pytest.mark.parametrize("page", [each for each in PAGES if calls_in(each)], ids=lambda page: page.name)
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
            re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings
        ], link


def test_the_readme_names_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_the_table_of_keys_is_the_bindings():
    rows = [
        f"| {' '.join(f'`{shown(key)}`' for key in each.keys)} | {each.label} | `{each.name}` |"
        for each in actions_of(GameMaster, {})
    ]
    assert (
        text_of(ROOT / "docs" / "playing.md").partition("| Name |\n|---|---|---|\n")[2].splitlines() == rows
    )


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in text_of(PAGES[0]).split("\n") if line.endswith("pytest")]
    assert command.replace(" && ", "\n") in text_of(ROOT / ".ci" / "run")
