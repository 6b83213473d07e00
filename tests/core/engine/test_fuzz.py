"""Whatever is typed gives a value or a refusal, and nothing else."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commands import PRELUDE, lines
from tests.support.fights import RULESETS, Game
from tracker.core.base.errors import Refusal
from tracker.core.commands.verbs import VERBS, parse_command

ODD = [
    "",
    " ",
    ",",
    "/",
    ":",
    "*",
    "-",
    "{name}",
    "{",
    "[",
    "²",
    "٣",
    "ß",
    '"',
    "=",
    "0",
    "9999",
    "-9999",
    "1e9",
]
PIECES = st.one_of(st.sampled_from([*ODD, "roll=", "force=", "Bera", "\t", "\n"]), st.text(max_size=4))


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None)


@quick(300)
@given(st.sampled_from(list(VERBS)), st.lists(PIECES, max_size=8))
def test_any_line_is_refused_or_can_be_written_back(verb, pieces):
    with suppress(Refusal):
        command = parse_command(f"{verb} {''.join(pieces)}")
        try:
            again = parse_command(str(command))
        except Refusal as refusal:
            pytest.fail(f"{command} is refused: {refusal}")
        assert again.texts == command.texts


@quick(40)
@given(st.sampled_from(RULESETS), st.lists(lines(ODD), min_size=30, max_size=30))
def test_odd_values_give_a_record_or_a_reason(rules, commands):
    game = Game("skirmish", rules)
    game.do(*PRELUDE)
    for line in commands:
        try:
            said = game.told(line)
        except Refusal as refusal:
            said = str(refusal)
        assert said
