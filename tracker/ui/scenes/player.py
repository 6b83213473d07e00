"""A player's screen. It has no command bar, no palette and no way to a file."""

from tracker.base.errors import Invalid, OpenEnded
from tracker.base.language import N_, _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.engine.players import takes_dice
from tracker.engine.wound_commands import open_injuries
from tracker.fight.order import absence_reason
from tracker.fight.state import Combatant
from tracker.rules.steps import DECLARATION
from tracker.session.session import Session
from tracker.text import descriptions, sums, words
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.declaring import Declarer
from tracker.ui.kit.actions import action
from tracker.ui.kit.entry import is_digit
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.ink import Line, Span
from tracker.ui.kit.pager import show_text
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.guest import Guest
from tracker.ui.sliding import nudge, slide


class Player(Guest):
    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage, session)
        self.clerk = CommandRunner(stage, session)
        self.cards.slide = self._drag
        self.cards.choose(session.seat.characters[0])

    @property
    def own(self) -> list[Combatant]:
        roster, characters = self.fight.roster, self.session.seat.characters
        return [roster[who] for who in roster if who in characters]  # a view has none who is removed

    @property
    def able(self) -> list[Combatant]:
        return [one for one in self.own if self.fight.engaged(one)]

    @property
    def one(self) -> Combatant:
        """The chosen card if that is the player's, or else the first that is."""
        if not (own := self.own):
            raise Invalid(_("Your character is not in this fight."))
        one = next((each for each in own if each.id == self.cards.who), None)
        if one is None:
            one = (self.able or own)[0]
            self.cards.choose(one.id)
        return one

    @property
    def declaring(self) -> bool:
        return self.fight.step == DECLARATION and not self.fight.ended and bool(self.able)

    @property
    def to_act(self) -> list[Combatant]:
        rolling = filter(takes_dice, self.outlook.waiting)
        return [slot.one for slot in rolling if slot.one.id in self.session.seat.characters]

    @property
    def roller(self) -> Combatant:
        """Of those to act, first one who has yet to roll, and then the chosen one."""
        return min(self.to_act, key=lambda one: (bool(one.turn.offered), one.id != self.cards.who))

    @property
    def _declarer(self) -> Declarer:
        return Declarer(self.clerk, self.fight, [self.one])

    def badges(self) -> list[str]:
        return [words.names([one.name for one in self.own])] if self.own else []

    def status(self) -> Line:
        if self.fault or self.fight.ended:
            return super().status()
        if not self.able:
            return [Span(self._idle())]
        if self.to_act:
            return [Span(self._turn(self.roller), "key")]
        if self.declaring:
            return self._declarations()
        return super().status() if self.outlook.waiting else [Span(_("The GM is at work."))]

    def _idle(self) -> str:
        """Why nothing can be declared."""
        if self.fight.ended:
            return _("The fight is over.")
        if not (own := self.own):
            return _("Your character is not in this fight.")
        if not self.able:
            return absence_reason(own[0])
        return _("The declaration is over. Ask the GM for a change.")

    def _turn(self, one: Combatant) -> str:
        if not (dice := one.turn.offered):
            return _("Your turn, {who}: type your dice.", who=one.name)
        if k.CRIT.name in dice:
            return _("The GM has your dice, {who}: {dice}.", who=one.name, dice=sums.offered(dice))
        sentence = _("The GM has your {dice}, {who}. For a critical, type its roll.")
        return sentence.format(who=one.name, dice=sums.offered(dice))

    def _declarations(self) -> Line:
        """In full for the chosen character, since the line has no room for more."""
        chosen = next((one for one in self.able if one.id == self.cards.who), self.able[0])
        return [
            span
            for one in self.able
            for span in (
                Span(self._declaration(one) if one is chosen else one.name),
                Span(" ✓   " if one.turn.declared else "   ", "good"),
            )
        ]

    def _declaration(self, one: Combatant) -> str:
        target = one.declaration.target and self.fight[one.declaration.target].name
        return f"{one.name}: {descriptions.declaration(one.declaration, one.sheet, target)}"

    @action("space", N_("Tell the GM that you have declared"), hint=N_("Ready"), when="declaring")
    def ready(self) -> None:
        self.clerk.do(verbs.DECLARE(name=",".join(one.name for one in self.able)))

    @action("space", N_("Type your dice"), hint=N_("Dice"), when="to_act")
    def dice(self, digit: str = "") -> None:
        one = self.roller

        def submit(form: Form) -> None:
            dice = {key: text.replace(",,", ",") for key, text in form.values.items()}  # ours, and one typed
            try:
                self.clerk.do(verbs.DICE(name=one.name, **dice), form.close)
            except OpenEnded:
                if "/" in (entry := form.fields[0].entry).text:  # it may be an earlier roll that goes on
                    raise
                entry.put(f"{entry.text},", replaceable=False)
                self.stage.say(_("That is open-ended. Type the next die."))

        fields = [
            Field(k.ROLL.name, _(k.ROLL.label), note=_("An open-ended roll with commas, as in 97,43")),
            Field(k.CRIT.name, _(k.CRIT.label), note=_("Now or later. Several with slashes, as in 42/7")),
        ]
        form = Form(
            self.stage,
            _("{who}'s dice", who=one.name),
            fields,
            submit,
            k.CRIT.name * (k.ROLL.name in one.turn.offered),
            closes=False,
        )
        self.stage.open(form)
        if digit:
            form.press(digit)

    def other_key(self, key: str) -> None:
        if is_digit(key) and self.to_act:
            self.dice(key)
        elif is_digit(key) and self.declaring:
            self._declarer.parry(key)
        elif is_digit(key) and self.able and not self.fight.ended:
            raise Invalid(_("It is not {who}'s turn.", who=self.one.name))
        elif key in ("left", "right"):
            raise Invalid(self._idle())
        else:
            super().other_key(key)

    @action("right", N_("More parry"), hint=N_("Parry"), when="declaring")
    def more_parry(self) -> None:
        nudge(self.clerk, self.fight, self.one, self.cards.slider, 1)

    @action("left", N_("Less parry"), when="declaring")
    def less_parry(self) -> None:
        nudge(self.clerk, self.fight, self.one, self.cards.slider, -1)

    def _drag(self, points: int) -> None:
        if one := self.chosen:
            slide(self.clerk, self.fight, one, self.cards.slider, points)

    @action("a d", N_("Action, weapon or spell"), hint=N_("Action"), when="declaring")
    def choose_action(self) -> None:
        self._declarer.action()

    @action("t", N_("Choose a target"), hint=N_("Target"), when="declaring")
    def target(self) -> None:
        self._declarer.target(self.outlook.veiled)

    @action("n", N_("Attacks"), hint=N_("Attacks"), when="declaring")
    def attacks(self) -> None:
        self._declarer.attacks()

    @action("p", N_("Set a parry, also against another foe"), when="declaring")
    def parry(self) -> None:
        self._declarer.parry()

    @action("enter", N_("Wounds, effects, weapons and spells"), hint=N_("Details"), when="on_cards")
    def details(self) -> None:
        one = self.one
        lines = [
            descriptions.sheet_in_brief(one.sheet),
            *(f"{each.name}: {descriptions.weapon_in_brief(each)}" for each in one.sheet.weapons),
            *(f"{each.name}: {descriptions.spell_in_brief(each)}" for each in one.sheet.spells),
            *(f"{_('Wound')}: {words.wound_in_words(each.wound)}" for each in open_injuries(one)),
            *map(descriptions.effect_in_full, one.effects),
        ]
        show_text(self.stage, one.name, lines)
