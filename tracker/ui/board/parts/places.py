"""The key that says where someone stands, without any action or roll."""

from collections.abc import Iterator
from functools import partial

from tracker.core.base.language import N_, _
from tracker.core.commands import options, verbs
from tracker.core.fight import places
from tracker.core.fight.state import Combatant
from tracker.core.rules.terms import Rank
from tracker.core.text.places import WIDTH_NOTE, battle_line, feet, rank_in_words
from tracker.core.text.words import names
from tracker.ui.bindings import bind
from tracker.ui.board.command_form import ChangeForm, CommandForm
from tracker.ui.board.models.abilities import is_alive
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.parts import GameMasterPart


class PlaceKeys(GameMasterPart):
    BINDINGS = (
        bind("place", "P", N_("Change rank or place, also of a side"), group=N_("Combatants"), card=is_alive),
    )

    def action_place(self) -> None:
        combatant, width = self.screen.combatant, self.screen.fight.setup.width
        other: Rank = "back" if places.rank(combatant) == "front" else "front"
        choices = [
            Choice(
                _("{who} to the {rank}", who=combatant.name, rank=rank_in_words(other)),
                partial(self._set, combatant.name, rank=other),
            ),
            *self._moves(combatant, combatant.name, combatant.name),
            *self._moves(combatant, combatant.sheet.side, _("All of “{side}”", side=combatant.sheet.side)),
            Choice(_(options.WIDTH.label), self._ask_width, str(width or _("any number"))),
        ]
        numbered = [choice._replace(key=str(n)) for n, choice in enumerate(choices, 1)]
        self.app.push_screen(Picker(_("Rank and place"), numbered))

    def _moves(self, combatant: Combatant, name: str, who: str) -> Iterator[Choice]:
        """Yield the moves of a combatant or a side: to a typed place, and to where others stand."""
        yield Choice(_("{who} to another place…", who=who), partial(self._ask_place, name, combatant.away))
        others: dict[int, list[str]] = {}
        for group in battle_line(self.screen.fight):
            if group.away != combatant.away:
                others.setdefault(group.away, []).extend(group.names)
        for away, there in others.items():
            label = _("{who} over to {others}", who=who, others=names(there, most=2))
            yield Choice(label, partial(self._set, name, away=str(away)), feet(abs(away - combatant.away)))

    def _set(self, name: str, **values: str) -> None:
        self.screen.runner.do(verbs.SET(name=name, **values))

    def _ask_place(self, name: str, away: int) -> None:
        values, fields = {"name": name, "away": str(away)}, [verbs.SET.option("away")]
        intro = _("From where the party began; negative is behind the party")
        self.app.push_screen(
            CommandForm(self.screen.runner, verbs.SET, values, fields, intro=intro, title=name)
        )

    def _ask_width(self) -> None:
        values, intro = {"width": str(self.screen.fight.setup.width)}, _(WIDTH_NOTE)
        self.app.push_screen(
            ChangeForm(self.screen.runner, verbs.FIGHT, values, [options.WIDTH], intro=intro)
        )
