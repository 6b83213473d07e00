"""A player's screen. It has no command bar, no palette and no way to a file."""

from tracker.base.errors import Invalid
from tracker.base.language import N_, _
from tracker.fight import keys as k
from tracker.fight import verbs
from tracker.fight.state import Combatant
from tracker.fight.wounding import open_injuries
from tracker.rules.steps import DECLARATION
from tracker.store.session import Session
from tracker.text import plans, words
from tracker.ui.clerk import Clerk
from tracker.ui.dialogs.declaring import Declarer
from tracker.ui.kit.actions import action
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.ink import Line, Span
from tracker.ui.kit.pager import tell
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.guest import Guest
from tracker.ui.sliding import nudge, slide


class Player(Guest):
    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage, session)
        self.clerk = Clerk(stage, session)
        self.cards.slide = self._drag
        self.cards.choose(session.seat.characters[0])

    @property
    def own(self) -> list[Combatant]:
        return [one for one in self.fight.combatants if one.id in self.session.seat.characters]

    @property
    def one(self) -> Combatant:
        """The chosen card if that is the player's, or else the first that is."""
        if not (own := self.own):
            raise Invalid(_("Your character is not in this fight."))
        if self.cards.who not in self.session.seat.characters:
            self.cards.choose(own[0].id)
        return self.fight[self.cards.who] if self.cards.who in self.fight.roster else own[0]

    @property
    def declaring(self) -> bool:
        return self.fight.step == DECLARATION and not self.fight.ended

    @property
    def to_act(self) -> list[Combatant]:
        return [slot.one for slot in self.outlook.waiting if slot.one.id in self.session.seat.characters]

    @property
    def on_cards(self) -> bool:
        return not self.in_log

    @property
    def _declarer(self) -> Declarer:
        return Declarer(self.clerk, self.fight, [self.one])

    def badges(self) -> list[str]:
        return [words.names([one.name for one in self.own])]

    def status(self) -> Line:
        if self.fault or self.fight.ended:
            return super().status()
        if acting := self.to_act:
            sentence = (
                _("The GM has your dice, {who}.")
                if acting[0].turn.offered
                else _("Your turn, {who}: type your dice.")
            )
            return [Span(sentence.format(who=acting[0].name), "key")]
        if self.declaring:
            return [span for one in self.own if one.fighting for span in self._declaration(one)]
        return super().status() if self.outlook.waiting else [Span(_("The GM is at work."))]

    def _declaration(self, one: Combatant) -> Line:
        target = one.declaration.target and self.fight[one.declaration.target].name
        said = plans.declaration(one.declaration, one.sheet, target)
        return [Span(f"{one.name}: {said} "), Span("✓  " if one.turn.declared else " ", "good")]

    @action("space", N_("Tell the GM that you have declared"), hint=N_("Ready"), when="declaring")
    def ready(self) -> None:
        self.clerk.do(verbs.DECLARE(name=",".join(one.name for one in self.own or [self.one])))

    @action("space", N_("Type your dice"), hint=N_("Dice"), when="to_act")
    def dice(self, digit: str = "") -> None:
        acting = self.to_act
        one = next((each for each in acting if each.id == self.cards.who), acting[0])

        def submit(form: Form) -> None:
            self.clerk.do(verbs.DICE(name=one.name, **form.values), form.close)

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
        if key.isdigit() and self.to_act:
            self.dice(key)
        elif key in ("left", "right"):
            raise Invalid(_("The declaration is over. Ask the GM for a change."))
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
        self._declarer.target()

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
            plans.sheet_in_brief(one.sheet),
            *(f"{each.name}: {plans.weapon_in_brief(each)}" for each in one.sheet.weapons),
            *(f"{each.name}: {plans.spell_in_brief(each)}" for each in one.sheet.spells),
            *(f"{_('Wound')}: {words.wound_in_words(each.wound)}" for each in open_injuries(one)),
            *map(plans.effect_in_full, one.effects),
        ]
        tell(self.stage, one.name, lines)
