"""A player's menus for all that can be declared. They list only real choices, and taps are enough."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.core.base.language import _
from tracker.core.commands import options, readers, verbs
from tracker.core.commands.command import Command, Option
from tracker.core.fight import order, parries, places
from tracker.core.fight.sheet import Item, Sheet, Spell, Weapon
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import (
    ACTION_FOR,
    CASTING,
    Purpose,
    declared_purpose,
    possible_targets,
    stays_target,
    suits,
)
from tracker.core.rules.sums import total
from tracker.core.session.overview import Overview
from tracker.core.session.turns import possible_intents
from tracker.core.text import descriptions
from tracker.core.text.places import feet
from tracker.core.text.words import term
from tracker.features.guests.characters import Characters
from tracker.features.guests.needs import is_falling, standing_foes
from tracker.ui.modals.number_pad import NumberPad
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.target_picker import target_picker
from tracker.ui.runner import CommandRunner

_AIM_STEP = 10


class Menus:
    """Opens the dialogs for one character."""

    def __init__(self, runner: CommandRunner, who: str) -> None:
        self._runner, self._who = runner, who

    @property
    def _overview(self) -> Overview:
        return self._runner.session.overview()

    @property
    def _character(self) -> Combatant:
        return self._overview.fight[self._who]

    def _offer(self, title: str, choices: Sequence[Choice]) -> None:
        self._show(Picker(title, choices))

    def _show(self, picker: Picker) -> None:
        self._runner.app.push_screen(picker.add_class("-for-taps"))

    # The action

    def action(self) -> None:
        """List the weapons, spells and items that can be used, and then moving and holding."""
        character = self._character
        sheet, is_free = character.sheet, not order.hindrance(self._overview.fight, character)
        weapons = [self._weapon_choice(weapon) for weapon in sheet.arms if weapon.usable or _lies(weapon)]
        spells = [
            self._act(spell.name, _spell_detail(sheet, spell), action="spell", spell=spell.name)
            for spell in sheet.spells
            if character.can_pay_for(spell)
        ]
        items = [
            Choice(item.name, partial(self._use, item), descriptions.item_in_brief(item))
            for item in sheet.items
            if item.count
        ]
        others = [
            Choice(_("Move somewhere…"), self._move),
            self._act(_("Wait, or only parry"), "", action="hold"),
        ]
        actions = [*spells, *weapons] if character.declaration.action in CASTING else [*weapons, *spells]
        self._offer(character.name, [*actions, *items, *others] if is_free else [*others, *actions, *items])

    def _weapon_choice(self, weapon: Weapon) -> Choice:
        if _lies(weapon):
            return self._act(
                _("Pick up the {weapon}", weapon=weapon.name), "", action="pickup", weapon=weapon.name
            )
        detail = ", ".join([f"{_('OB')} {weapon.ob}", term(weapon.kind), *descriptions.weapon_state(weapon)])
        return self._act(weapon.name, detail, action=ACTION_FOR[weapon.kind], weapon=weapon.name)

    def _act(self, label: str, detail: str, **texts: str) -> Choice:
        command = verbs.DECLARE(name=self._character.name, **texts)
        return Choice(label, partial(self._runner.do, command, self._target_if_lacking), detail)

    def _target_if_lacking(self) -> None:
        if Characters(self._runner.session).must_name_target(self._character):
            self.target()

    def _use(self, item: Item) -> None:
        fight, user = self._overview.fight, self._character
        at_hand = {
            other.name
            for other in fight.combatants
            if not places.distance(user, other) and suits(fight, user, item.spell, other)
        }
        self._pick(
            lambda name: self._declare(action="use", item=item.name, target=name),
            "spell" if user.name not in at_hand else "heal",
            lambda other: other.name in at_hand,
        )

    # Targets

    def target(self) -> None:
        fight, character = self._overview.fight, self._character
        if item := character.sheet.item(character.declaration.item):
            self._use(item)
        elif character.declaration.action == "move":
            self._move()
        else:
            purpose = declared_purpose(fight, character)
            self._pick(
                lambda name: self._declare(target=name),
                purpose,
                lambda other: stays_target(character, character.declaration.action, other),
            )

    def _pick(
        self,
        choose: Callable[[str], None],
        purpose: Purpose,
        fits: Callable[[Combatant], bool],
    ) -> None:
        overview = self._overview
        character = self._character
        bolt = (
            character.weapon
            if character.declaration.action in CASTING and character.declared_weapons
            else None
        )
        picker = target_picker(overview, character, choose, purpose=purpose, weapon=bolt)
        names = {
            other.name
            for other in overview.fight.combatants
            if fits(other) and not is_falling(overview, other)
        }
        picker.choices = [choice for choice in picker.choices if choice.label in names]
        self._show(picker)

    # Moving

    def _move(self) -> None:
        fight, character = self._overview.fight, self._character
        apart = [other for other in fight.combatants if other.fighting and places.distance(character, other)]
        choices = [
            Choice(
                _("Towards {who}", who=other.name),
                partial(self._declare, action="move", to=other.name, flee="no"),
                feet(places.distance(character, other)),
            )
            for other in sorted(apart, key=partial(places.distance, character))
        ]
        choices += [
            Choice(_("Forward…"), partial(self._go, 1)),
            Choice(_("Back…"), partial(self._go, -1)),
            Choice(_(options.WILL_FLEE.label), partial(self._declare, flee="yes")),
        ]
        stay = _("Get up") if character.wounds.prone else _("Move about here")
        here = Choice(stay, partial(self._declare, action="move", target="-", flee="no"))
        choices.insert(0 if character.wounds.prone else len(choices), here)
        self._offer(_("Where to"), choices)

    def _go(self, direction: int) -> None:
        character = self._character
        self._ask(
            _("How many feet? A walk goes {n}.", n=character.sheet.move),
            lambda text: verbs.DECLARE(
                name=character.name, action="move", to=character.away + direction * readers.amount(text)
            ),
        )

    def _choose_pace(self) -> None:
        move = self._character.sheet.move
        choices = [
            Choice(
                f"×{step.pace:g}", partial(self._declare, pace=f"{step.pace:g}"), feet(int(step.pace * move))
            )
            for step in self._overview.fight.rules.closing_in.paces
        ]
        self._offer(_(options.PACE.label), choices)

    # Numbers

    def parry(self, foe: Combatant | None = None) -> None:
        """Ask for the points of the parry against this foe, or else against the target."""
        fight, character = self._overview.fight, self._character

        def choose_foe() -> None:
            pad.close()
            foes = standing_foes(self._overview, character)
            self._offer(_("Against"), [Choice(other.name, partial(self.parry, other)) for other in foes])

        most, against = parries.parry_limit(fight, character), {"against": foe.name} if foe else {}
        prompt = _("Parry against {who}", who=foe.name) if foe else _("Parry")
        pad = self._ask(
            f"{prompt}: 0–{most}",
            lambda text: verbs.PARRY(name=character.name, points=text, **against),
            [Choice(_("Another foe"), choose_foe, key="t")],
        )

    def attacks(self) -> None:
        splits = self._overview.fight.rules.several_attacks.free_split
        self._ask(
            _("Attacks") + (": " + _("A number, or the shares of the OB, as in 60,40") if splits else ""),
            lambda text: verbs.DECLARE(
                name=self._character.name, **{"split" if "," in text else "attacks": text}
            ),
        )

    def _ask(self, prompt: str, command: Callable[[str], Command], also: Sequence[Choice] = ()) -> NumberPad:
        pad = NumberPad(
            self._character.name, prompt, lambda pad: self._runner.do(command(pad.text), pad.close), also=also
        )
        self._runner.app.push_screen(pad)
        return pad

    # The rest

    def more(self) -> None:
        fight, character = self._overview.fight, self._character
        intent = character.turn.intent
        offers: dict[Option[Any], Choice] = {
            options.TARGETS: Choice(_("Several targets…"), self._choose_targets),
            options.AIM: Choice(_("Aim…"), self._choose_aim, str(intent.aim or "")),
            **{
                option: Choice(
                    _(option.label), partial(self._declare, **{option.name: "no" if on else "yes"}), "✓" * on
                )
                for option, on in (
                    (options.SUBDUE, intent.subdue),
                    (options.WILL_PUSH, intent.push),
                    (options.WILL_FLEE, intent.flee),
                )
            },
        }
        choices = [offers[option] for option in possible_intents(fight, character, offers)]
        if character.declaration.action == "move":
            choices.append(Choice(f"{_(options.PACE.label)}…", self._choose_pace))
        if character.declaration.action == "melee":
            choices.append(Choice(f"{_('Attacks')}…", self.attacks))
            choices += map(self._second_weapon, _off_hand_weapons(character))
        self._offer(character.name, [*choices, Choice(f"{_('Parry')}…", self.parry)])

    def _second_weapon(self, weapon: Weapon) -> Choice:
        both = f"{self._character.declared_weapons[0].name},{weapon.name}"
        return Choice(_("With the {weapon} too", weapon=weapon.name), partial(self._declare, weapon=both))

    def _choose_aim(self) -> None:
        ob = total(self._overview.ob(self._character) or ())
        choices = [
            Choice(str(points), partial(self._declare, aim=str(points)))
            for points in range(0, max(0, ob) + 1, _AIM_STEP)
        ]
        self._offer(_(options.AIM.label), choices)

    def _choose_targets(self) -> None:
        """List the possible targets. Each choice is declared at once, and the list opens again."""
        fight, caster = self._overview.fight, self._character
        chosen = [
            fight[who].name for who in caster.turn.intent.targets or (caster.declaration.target,) if who
        ]

        def toggle(name: str) -> None:
            names = [other for other in chosen if other != name] if name in chosen else [*chosen, name]
            self._runner.do(
                verbs.DECLARE(name=caster.name, targets=",".join(names) or "-"), self._choose_targets
            )

        candidates = possible_targets(fight, caster, declared_purpose(fight, caster))
        choices = [
            Choice(other.name, partial(toggle, other.name), "✓" * (other.name in chosen))
            for other in candidates
            if fight.engaged(other) or other.name in chosen or other.sheet.side == caster.sheet.side
        ]
        self._offer(_(options.TARGETS.label), [Choice(_("Done"), lambda: None), *choices])

    def _declare(self, **texts: str) -> None:
        self._runner.do(verbs.DECLARE(name=self._character.name, **texts))


def _lies(weapon: Weapon) -> bool:
    return weapon.dropped and not weapon.broken


def _off_hand_weapons(character: Combatant) -> list[Weapon]:
    """Return the weapons that could join the one that is declared."""
    declared = character.declared_weapons
    if len(declared) != 1 or declared[0].grip == "two-handed":
        return []
    melee = (weapon for weapon in character.sheet.weapons if weapon.kind == "melee" and weapon.usable)
    return [weapon for weapon in melee if weapon not in declared and weapon.grip != "two-handed"]


def _spell_detail(sheet: Sheet, spell: Spell) -> str:
    cost = [] if sheet.power_points is None else [f"{spell.cost} {_('PP')}"]
    return ", ".join([*cost, descriptions.spell_in_brief(spell, sheet)])
