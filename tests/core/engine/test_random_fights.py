"""Random fights with every verb, through a real save."""

import json
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.support.commands import PRELUDE, lines
from tests.support.fights import LIBRARY, RULESETS, opening
from tracker.core.base.errors import Refusal
from tracker.core.base.strings import folded
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.state import health_with
from tracker.core.rules.wounds import AMOUNTS
from tracker.core.session.session import Session
from tracker.core.shell.fight_json import fight_data, record_data
from tracker.core.shell.fight_summary import summary
from tracker.core.store import save


class RandomFight(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from(RULESETS), seed=st.integers(0, 5))
    def begin(self, rules, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "fight.toml"
        save.create(self.path, opening("skirmish", rules, seed))
        self.session = Session.open(self.path, LIBRARY)
        self.states = [self.session.fight]
        for line in PRELUDE:
            self.do(line)

    def do(self, line):
        record = self.session.apply(parse_command(line))
        self.states.append(self.session.fight)
        return record

    @rule(line=lines(), then_undo=st.sampled_from([False, False, False, True]))
    def play(self, line, then_undo):
        before, written = self.session.fight, self.path.read_bytes()
        try:
            record = self.do(line)
        except Refusal:
            assert (self.session.fight, self.path.read_bytes()) == (before, written)
            return
        after, history = self.session.fight, self.session.history
        if record.event.kind == "end" or (then_undo and history.undoable == (record.n,)):
            self.do("undo")
            assert self.session.fight == before
            if record.event.kind != "end":
                self.do("redo")
                assert self.session.fight == after

    @invariant()
    def the_state_is_sound(self):
        fight = self.session.fight
        names = [folded(combatant.name) for combatant in fight.combatants]
        assert len(set(names)) == len(names)
        for combatant in fight.combatants:
            assert combatant.health == health_with(combatant, combatant.held)
            assert all(getattr(injury.wound, name) >= 0 for injury in combatant.injuries for name in AMOUNTS)
        assert json.dumps(fight_data(fight))
        assert summary(fight)

    def teardown(self):
        if not hasattr(self, "session"):
            return
        with self.folder:
            history = Session.open(self.path, LIBRARY).history
        assert history.fight == self.session.fight
        assert history.records == self.session.history.records
        assert [history.at(n) for n in range(len(history) + 1)] == self.states
        for record in history.records:
            assert all(json.loads(json.dumps(record_data(history, record)))["text"])


TestRandomFight = RandomFight.TestCase
TestRandomFight.settings = settings(
    max_examples=15,
    stateful_step_count=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
