"""A player's screen between fights, which fits a phone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.documents.blocks import Aside, Block, Heading, Paragraph
from tracker.core.fight.sheet import Item
from tracker.core.rules.experience import least_points
from tracker.core.session.resolver.resolution import AnswerKey, Answers, Unanswered
from tracker.core.text.descriptions import item_in_brief
from tracker.features.campaign.chronicle import chronicle_blocks
from tracker.features.campaign.journal.members import Member
from tracker.features.campaign.party import typed_dice
from tracker.features.campaign.seat import PartySeat, Remedy, discreetly, remedies
from tracker.features.campaign.words import entry_sentence, lasting_wound, party_table, supplies_line
from tracker.ui.bindings import bind
from tracker.ui.modals.base import DialogHints
from tracker.ui.modals.number_pad import NumberPad
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.text import TextModal
from tracker.ui.screen import BaseScreen
from tracker.ui.watch import Watch
from tracker.ui.widgets.gauges import hits_bar, power_bar, share_bar
from tracker.ui.widgets.key_hints import hints_of
from tracker.ui.widgets.too_small import FITS_A_PHONE
from tracker.ui.widgets.top_bar import TopBar

_key = partial(bind, group=N_("Your character"))
_BAR = 12


class CharacterScreen(BaseScreen):
    """Shows a player's character as the party has it now.

    `waiting_for` says why there is no fight. Without it, the screen below has the last one.
    """

    AUTO_FOCUS = "VerticalScroll"
    DEFAULT_CLASSES = FITS_A_PHONE
    BINDINGS: ClassVar[list[BindingType]] = [
        _key("cast", "c", N_("Cast a healing spell"), footer=N_("Spell")),
        _key("use", "i", N_("Use a herb or another item"), footer=N_("Item")),
        _key("next-character", "n", N_("Your next character"), footer=N_("Next")),
        _key("chronicle", "x", N_("Read the chronicle"), footer=N_("Chronicle")),
        _key("last-fight", "f escape", N_("Look at the last fight"), footer=N_("Last fight")),
    ]

    def __init__(self, seat: PartySeat, waiting_for: str = "") -> None:
        super().__init__()
        self._seat, self._waiting_for = seat, waiting_for
        self._top_bar, self._text, self._hints = TopBar(), Static(), DialogHints()
        self._own: list[Member] = []
        self._turns = 0  # how often the player has gone to the next character
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield VerticalScroll(self._text)
        if self._waiting_for:
            yield Static(Content(printable(self._waiting_for.strip())), classes="waiting")
        yield self._hints

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, lambda _screen: self._draw_hints())
        self._watch = Watch(self.overroll, lambda: self._seat.library.journal_file, self._follow)
        self._follow()

    def on_unmount(self) -> None:
        self._watch.stop()

    @property
    def _member(self) -> Member | None:
        return self._own[self._turns % len(self._own)] if self._own else None

    def _follow(self) -> None:
        """Show the character anew, but only if it looks different: a secret change must send no byte."""
        with suppress(Refusal):
            self._own = self._seat.characters()
        member = self._member
        lines = list(_lines(member)) if member else [Content(_("Your character is not in the party."))]
        title = member.name if member else "Overroll"
        shown = (
            title,
            [line.markup for line in lines],
            bool(self._remedies(False)),
            bool(self._remedies(True)),
        )
        if shown != self._shown:
            self._shown = shown
            self._top_bar.show(title, (), _("Between fights"))
            self._text.update(Content("\n").join(lines))
            self.refresh_bindings()

    def _draw_hints(self) -> None:
        if self.is_active:
            order = list(self.keys_by_name)
            hints = (hint for hint in hints_of(self) if hint.name in order)
            self._hints.hints = sorted(hints, key=lambda hint: order.index(hint.name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("cast", "use"):
            return bool(self._remedies(action == "use"))
        own = {"next_character": len(self._own) > 1, "last_fight": not self._waiting_for}
        return own.get(action, super().check_action(action, parameters))

    def action_next_character(self) -> None:
        self._turns += 1
        self._follow()

    def action_last_fight(self) -> None:
        self.app.pop_screen()

    def _offer(self, title: str, choices: list[Choice]) -> None:
        self.app.push_screen(Picker(title, choices).add_class("-for-taps"))

    # Healing

    def _remedies(self, items: bool) -> list[Remedy]:
        usable = remedies(self._member) if self._member else []
        return [remedy for remedy in usable if isinstance(remedy, Item) == items]

    def action_cast(self) -> None:
        self._choose_remedy(_("Spell"), self._remedies(False))

    def action_use(self) -> None:
        self._choose_remedy(_("Item"), self._remedies(True))

    def _choose_remedy(self, title: str, usable: list[Remedy]) -> None:
        assert self._member
        choose = partial(self._choose_patient, self._member.who)
        self._offer(
            title, [Choice(remedy.name, partial(choose, remedy), _brief(remedy)) for remedy in usable]
        )

    def _choose_patient(self, healer: str, remedy: Remedy) -> None:
        if not (hurt := [member for member in self._seat.known() if member.state.wounds]):
            raise Invalid(_("There is nothing of that kind to heal."))
        choices = [
            Choice(name, partial(self._heal, healer, remedy, member.who, {}), f"{hits} {states}")
            for member, (name, hits, *_others, states) in zip(hurt, party_table(hurt).rows, strict=True)
        ]
        self._offer(_("On whom"), choices)

    def _heal(self, healer: str, remedy: Remedy, patient: str, dice: Mapping[AnswerKey, Any]) -> None:
        stack = list(self.app.screen_stack)
        try:
            entry = self._seat.heal(healer, remedy, patient, Answers(dice))
        except Unanswered as unanswered:
            key, question = unanswered.key, unanswered.question

            def answer(typed: str) -> None:
                self._heal(healer, remedy, patient, {**dice, key: typed_dice(question, typed)})

            self.app.push_screen(_dice_pad(remedy.name, question.prompt, answer))
        else:
            for _pad in stack[stack.index(self) + 1 :]:
                self.app.pop_screen()
            self._follow()
            self.overroll.say(entry_sentence(entry))

    # The chronicle

    def action_chronicle(self) -> None:
        with discreetly():
            blocks = chronicle_blocks(self._seat.library, for_players=True)
        chapters: list[tuple[str, list[Block]]] = []
        for block in blocks:
            if isinstance(block, Heading) and block.level == 2:
                chapters.append((block.text, []))
            elif chapters:
                chapters[-1][1].append(block)
        if not chapters:
            raise Invalid(_("Nothing has happened yet."))
        choices = [Choice(title, partial(self._read, title, told)) for title, told in reversed(chapters)]
        self._offer(_("Chronicle"), choices)

    def _read(self, title: str, blocks: list[Block]) -> None:
        self.app.push_screen(TextModal(printable(title), list(map(_paragraph, blocks))))


def _dice_pad(title: str, prompt: str, answer: Callable[[str], None]) -> NumberPad:
    roll = Choice(_("Roll for me"), partial(answer, ""), key="r")
    return NumberPad(title, prompt, lambda pad: answer(pad.text), also=[roll])


def _brief(remedy: Remedy) -> str:
    if isinstance(remedy, Item):
        return item_in_brief(remedy)
    return f"{remedy.cost} {_('PP')}, {_('heals {wound}', wound=remedy.heal)}"


def _paragraph(block: Block) -> Content:
    if isinstance(block, Paragraph):
        phrases = (Content.styled(printable(one.text), "bold" if one.grave else "") for one in block.phrases)
        return Content(" ").join(phrases)
    if isinstance(block, Heading):
        return Content.styled(f"\n{printable(block.text)}", "bold $accent")
    return Content.styled(printable(block.text) if isinstance(block, Aside) else "", "$text-muted")


def _lines(member: Member) -> Iterator[Content]:
    combatant, sheet = member.combatant, member.sheet
    _name, hits, power, level, experience, to_go, states = party_table([member]).rows[0]
    gauges = [(_("Hits"), hits_bar(combatant.hits_left, sheet.hits, _BAR), hits)]
    if combatant.power_left is not None and sheet.power_points:
        gauges.append((_("PP"), power_bar(combatant.power_left, sheet.power_points, _BAR), power))
    gauges.append(
        (f"{_('Level')} {level}", way_to_next_level(member, _BAR), _("{points} XP", points=experience))
    )
    width = max(len(label) for label, _bar, _number in gauges)
    for label, bar, number in gauges:
        yield Content.assemble(label.ljust(width + 1), bar, " ", (number, "bold"))
    yield Content.styled(
        _("{points} more to level {level}", points=to_go, level=member.level_earned + 1), "$text-muted"
    )
    yield Content()
    if states:
        yield Content.assemble((f"{_('Wounds')}: ", "bold"), (states, "bold $text-error"))
    for lasting in member.state.wounds:
        yield Content.assemble(("• ", "$text-error"), printable(lasting_wound(lasting)))
    if not member.state.wounds:
        yield Content.styled(_("unhurt"), "$text-success")
    if supplies := supplies_line(member):
        yield Content.assemble((f"\n{_('Supplies')}: ", "bold"), supplies)


def way_to_next_level(member: Member, width: int) -> Content:
    start = least_points(member.level_earned, member.rules)
    return share_bar(member.state.experience - start, member.next_level_at - start, width, "$primary")
