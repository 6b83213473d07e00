"""What users of release 1 rely on beside their saves: action names, seeded dice and the way to join."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import tomli
import tomli_w

import tracker
from tracker.cli.main import main

RELEASE = Path(__file__).parent / "1"
SCENES = tomli.loads((RELEASE / "names" / "actions.toml").read_text(encoding="utf-8"))
ACTIONS = {action for actions in SCENES.values() for action in actions}
SEEDED_FIGHTS = json.loads((RELEASE / "dice.json").read_text(encoding="utf-8"))


def check_settings(folder, actions):
    path = folder / "settings.toml"
    path.write_text(tomli_w.dumps({"keys": dict.fromkeys(actions, "f9")}), encoding="utf-8")
    return main(["check", str(path)])


def test_settings_can_give_keys_to_every_released_action(tmp_path):
    assert len(ACTIONS) == 95
    assert check_settings(tmp_path, ACTIONS) == 0


def test_the_check_notices_an_action_that_is_gone(tmp_path, capsys):
    assert check_settings(tmp_path, [*ACTIONS, "no-such-action"]) == 2
    assert "no-such-action" in capsys.readouterr().err


def dice_in(data):
    """The dice of every roll in a part of a save, by the roll's place there."""
    found = {}
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict) and "auto" in value:
            found[str(key)] = value["dice"]
        elif isinstance(value, dict | list):
            found |= {f"{key}.{place}": dice for place, dice in dice_in(value).items()}
    return found


@pytest.mark.parametrize("fight", SEEDED_FIGHTS, ids=lambda fight: f"seed {fight['seed']}")
def test_a_seed_gives_the_dice_that_it_gave_then(fight, tmp_path):
    path = tmp_path / "seeded.toml"
    assert main(["new", str(path), "--seed", str(fight["seed"])]) == 0
    assert main(["do", str(path), *fight["commands"]]) == 0
    assert dice_in(tomli.loads(path.read_text(encoding="utf-8"))["event"]) == fight["dice"]


def test_the_command_in_an_invitation_still_starts(tmp_path):
    """Players' lines in authorized_keys start the tracker in this way."""
    environment = os.environ | {"PYTHONPATH": str(Path(tracker.__file__).parent.parent)}
    command = [sys.executable, "-P", "-m", "tracker", "join", "--help"]
    assert "--as" in subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
