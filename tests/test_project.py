"""What is shipped: the wheel, and a manual that keeps up with the code."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import attrs
import pytest

from tests.support.paths import ROOT
from tracker.cli.arguments import parser
from tracker.core.commands import options
from tracker.core.commands.verbs import VERBS
from tracker.core.fight.sheet import Sheet
from tracker.core.library.campaigns import CampaignSettings
from tracker.core.library.combatants.entries import EntryExtras
from tracker.core.library.encounters import EncounterHeading, load_encounter, opening_of
from tracker.core.library.library import Library
from tracker.core.library.settings import Settings

SHIPPED = {
    "tracker": "tracker",
    "styles": "tracker/_bundled/styles",
    "saves/examples": "tracker/_bundled/saves/examples",
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def quoted_words(text):
    return set(re.findall(r"`([a-z_]+)", text))


def test_the_wheel_holds_all_but_private_saves_and_runs_from_any_folder(tmp_path):
    source, site, elsewhere = tmp_path / "source", tmp_path / "site", tmp_path / "elsewhere"
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    (source / "saves" / "private.toml").write_text("the GM's secrets")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
        wheel.extractall(site)
    assert packed == {
        f"{there}/{path.relative_to(source / here)}"
        for here, there in SHIPPED.items()
        for path in (source / here).rglob("*")
        if path.is_file()
    }
    assert {
        "tracker/core/rules/rulesets/house.toml",
        "tracker/core/tables/builtin/data/attacks.toml",
    } <= packed

    script = (
        "from tracker.core.base.bundled import STYLES; from tracker.cli.main import main\n"
        "assert main(['new', 'a', '--from', 'ambush-at-the-ford', '--rules', 'krynn']) == 0\n"
        "assert main(['do', 'a', 'next', 'hazard * hits=1 critical=AK']) == 0\n"
        "print(next(STYLES.rglob('*.tcss')))"
    )
    elsewhere.mkdir()
    environment = os.environ | {"PYTHONPATH": str(site)}
    out = subprocess.check_output([sys.executable, "-c", script], cwd=elsewhere, env=environment, text=True)
    assert Path(out.splitlines()[-1]).is_relative_to(site)


@pytest.mark.parametrize("verb", VERBS.values(), ids=list(VERBS))
def test_the_manual_has_every_verb_with_its_keys(verb):
    (section,) = [each for each in page("commands.md").split("\n#") if f" `{verb.usage}`\n" in each]
    wanted = {key.name for key in verb.options} - {"force"}
    for shared in (options.SHEET, options.WEAPON_FIELDS, options.SPELL_FIELDS, options.ITEM_FIELDS):
        if set(shared) <= set(verb.options):
            section += page("files.md")
    assert wanted - quoted_words(section) == set()


def test_the_manual_has_every_call():
    calls = next(action.choices for action in parser()._actions if action.metavar == "SUBCOMMAND")
    assert {call for call in calls if f"`overroll {call}" not in page("commands.md")} == set()


def test_the_manual_has_every_key_of_a_file():
    wanted = {
        name
        for shape in (EncounterHeading, Sheet, EntryExtras, Settings, CampaignSettings)
        for name in attrs.fields_dict(shape)
    }
    wanted |= {key.name for key in (*options.WEAPON_FIELDS, *options.SPELL_FIELDS)}
    wanted.remove("parts")  # a file lists them in `wounds`
    assert wanted - quoted_words(page("files.md")) == set()


def test_the_manuals_encounter_loads(tmp_path):
    example = re.search(r"```toml\n(title.*?)```", page("files.md"), re.S)[1]
    (path := tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert len(opening_of(load_encounter(path, Library())).combatants) == 4


def test_each_library_has_a_lowest_version_and_below_1_a_highest():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for library in (*project["dependencies"], *project["optional-dependencies"]["dev"]):
        assert re.fullmatch(r"[\w-]+([>~]=[1-9][\d.]*|>=0[\d.]+,<0[\d.]+)", library)
