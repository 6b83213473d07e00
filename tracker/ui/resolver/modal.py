"""The resolver's modal: the work so far, the next question, the odds and the options."""

from functools import partial
from typing import Any, ClassVar

from rich.cells import cell_len
from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Label

from tracker.core.base.errors import Illegal, Refusal
from tracker.core.base.language import N_, _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.commands.verbs import edited
from tracker.core.session.confirmations import overtaken_actor
from tracker.core.session.resolver.offers import forbidden_offer
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.tables.model import Entry
from tracker.core.text.odds import unconfirmed_sentence
from tracker.ui.bindings import bind, named_bindings
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.fates import FATE_BINDINGS, FateKeys
from tracker.ui.modals.fields import wound_as_understood
from tracker.ui.modals.question import confirm
from tracker.ui.modals.target_picker import target_picker
from tracker.ui.modals.text import TextModal
from tracker.ui.resolver.chooser import Chooser
from tracker.ui.resolver.rows import WorkRows
from tracker.ui.resolver.widgets import (
    AnswerInput,
    CriticalNotice,
    OddsBars,
    OptionChips,
    cases_notice,
    doubt_notice,
    without_doubted_words,
)
from tracker.ui.runner import CommandRunner
from tracker.ui.widgets.key_hints import Hint

_EXAMPLES = {options.RESULT.name: "14CS", options.EFFECT.name: "+3h 2st"}
_WIDEST_LABEL = 13
_SCREEN_NAME = "resolver"


class ResolverModal(BaseModal, FateKeys):
    """Shows a Resolver and passes the keys on to it. `begin` gives it the next one."""

    AUTO_FOCUS = "AnswerInput"  # it keeps the focus, since moving that repaints the whole screen
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("apply", "enter", N_("Apply"), footer=N_("Apply"), priority=True),
        bind("answer", "enter", N_("Enter it"), footer=N_("OK"), priority=True),
        bind("change-row", "enter", N_("Overrule this row"), footer=N_("Change"), priority=True),
        bind("overrule-rule", "ctrl+o", N_("Overrule"), footer=N_("Overrule")),
        bind("go-back", "backspace", N_("Take back the last entry"), footer=N_("Back"), priority=True),
        bind("row-above", "up", N_("Choose a row to overrule"), footer=N_("Rows"), priority=True),
        bind("row-below", "down", N_("Choose a row to overrule"), priority=True),
        bind("all-options", "tab", N_("All options"), footer=N_("Options")),
        bind("explain", "?", N_("Explain"), footer=N_("Why")),
        *FATE_BINDINGS,
    ]

    runner: CommandRunner
    resolver: Resolver

    def __init__(self) -> None:
        super().__init__()
        self._asked: object = None  # the question that the field is for
        self._begun = False
        self._rows = WorkRows()
        self._question = Label(classes="question")
        self._input = AnswerInput()
        self._prompt = HorizontalGroup(self._question, self._input, classes="asking")
        self._odds = OddsBars()
        self._chips = OptionChips()
        self._notice = CriticalNotice()
        below = VerticalGroup(self._notice, self._prompt, self._odds, self._chips, classes="below-rows")
        self._dialog = Dialog("", VerticalGroup(self._rows, below, classes="work"))

    def compose(self) -> ComposeResult:
        yield self._dialog

    def begin(self, runner: CommandRunner, resolver: Resolver) -> None:
        self.runner, self.resolver = runner, resolver
        self._asked, self._begun = None, True
        if self.is_mounted:
            self._show()

    def on_mount(self) -> None:
        if self._begun:
            self._show()

    def hints(self) -> list[Hint]:
        """Keep the keys in the order of the bindings, wherever the focus is."""
        names = list(named_bindings(ResolverModal))
        # The notice has the keys for a critical. Without one, the footer has those that lead on.
        shown = () if self._notice.display else ("fate-wound", "fate-case")
        hints = [hint for hint in super().hints() if not hint.name.startswith("fate") or hint.name in shown]
        return sorted(hints, key=lambda hint: names.index(hint.name))

    def fight_changed(self) -> None:
        shown = self.resolver.resolution
        if not shown.corrects and (who := overtaken_actor(shown.session, shown.command, shown.before)):
            self.close()
            self.runner.app.say(_("{who}'s player has changed the action.", who=who))
            return
        chosen = self._rows.highlighted
        self.resolver.refresh()
        self._show()
        self._rows.highlighted = chosen  # an enter that was meant for a row must not apply

    # Showing

    def _show(self) -> None:
        resolver = self.resolver
        self._dialog.set_title(resolver.title)
        is_whole_volley = resolver.command.verb is verbs.VOLLEY and resolver.question is None
        rows = without_doubted_words(resolver.rows, resolver.doubted)
        self._rows.show(rows, self._label_width(), from_top=is_whole_volley)
        self._show_question()
        self._show_notice()
        self._show_prompt()
        self._chips.show([] if resolver.asks_for_book else resolver.offers, resolver.resolution)
        self._odds.clear(several=resolver.has_odds and len(resolver.resolution.draft.results) > 1)
        self._odds.display = resolver.has_odds
        if self._dialog.border_subtitle:
            self._dialog.border_subtitle = None
        if resolver.has_odds:
            self.call_after_refresh(self._show_odds)
        self.refresh_bindings()

    def _show_notice(self) -> None:
        resolver, question = self.resolver, self.resolver.question
        if entry := resolver.cases_asked:
            self._notice.show(cases_notice(entry))
        elif question and question.key is options.EFFECT:
            self._notice.show(Content(wound_as_understood(self._input.value)))
        else:
            self._notice.show(doubt_notice(doubted) if (doubted := resolver.doubted) else None)

    def _label_width(self) -> int:
        """Return the width of the labels, with room for those still to come, so that no row moves later."""
        resolution = self.resolver.resolution
        labels = [row.label for row in self.resolver.rows]
        if resolution.command.verb is not verbs.VOLLEY:
            for result in resolution.draft.results:
                names = (resolution.before[who].name for who in (result.attacker, result.target))
                labels += [_("Critical"), _("Overroll"), *names]
        longest = min(max(map(cell_len, labels), default=0), _WIDEST_LABEL)
        return longest + 2 if longest else 0

    def _show_question(self) -> None:
        """Set the field up for the question. What is half typed stays as long as the question does."""
        question = None if self.resolver.cases_asked else self.resolver.question  # a case takes one key
        self._prompt.set_class(question is None, "-answered")
        self._prompt.set_class(question is not None and question.key is options.EFFECT, "-words")
        self._input.is_asking, self._input.takes_text = question is not None, self.resolver.asks_for_book
        self._input.takes_list = question is not None and question.dice is not None
        if question is None or question != self._asked:
            self._input.put((question and question.offer) or "", selected=True)
            self._input.placeholder = self._placeholder()
        self._asked = question

    def _placeholder(self) -> str:
        if (unanswered := self.resolver.resolution.unanswered) is None or self.resolver.cases_asked:
            return ""
        if unanswered.is_die:
            return _("enter rolls") if unanswered.question.may_roll else _("own dice")
        example = _EXAMPLES.get(unanswered.question.key.name)
        return _("as in {example}", example=example) if example else ""

    def _show_prompt(self) -> None:
        """Say what is asked for, or else how the command stands."""
        resolver = self.resolver
        if refusal := resolver.resolution.refusal:
            prompt = Content.styled(f"✗ {refusal}", "$text-error")
        elif resolver.question:
            prompt = Content.assemble(("› ", "$text-accent"), resolver.prompt)
        elif resolver.warning:
            prompt = Content.styled(resolver.warning, "$text-warning")
        else:
            prompt = Content.styled(f"✓ {_('Ready to apply')}", "$text-success")
        self._question.update(prompt)

    def _show_odds(self) -> None:
        if self.resolver.has_odds:
            with self.overroll.reporting():
                self._odds.show(by_target := self.resolver.odds_by_target())
                if all(by_target.values()) and self.resolver.odds_are_unconfirmed():
                    self._dialog.border_subtitle = Content.styled(unconfirmed_sentence(), "$text-warning")

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self._begun:
            return False
        on_a_row = bool(self._rows.chosen and self._rows.chosen.values)
        match action:
            case "apply":
                return self.resolver.is_ready and not on_a_row
            case "answer":
                return self.resolver.question is not None and not (on_a_row or self.resolver.cases_asked)
            case "change_row":
                return on_a_row
            case "overrule_rule":
                return self.resolver.is_forbidden
            case "go_back":
                return self.resolver.can_go_back and not self._has_typed()
        if action.startswith("fate"):
            return self.fate_key_applies(action)
        return super().check_action(action, parameters)

    def chosen_case(self) -> tuple[Entry, str] | None:
        read = self.resolver.critical_for(self._rows.chosen)
        return (read.entry, read.critical.case) if read else None

    def settle(self, entry: Entry) -> None:
        if read := self.resolver.critical_for(self._rows.chosen):
            self.resolver.settle(read, entry)
            self._show()

    def action_fate_case(self) -> None:
        if read := self.resolver.critical_for(self._rows.chosen):
            self.resolver.take_next_case(read)
            self._show()

    def _has_typed(self) -> bool:
        """Tell whether the field holds anything but the answer that was offered."""
        question = self.resolver.question
        untouched = self._input.all_selected and question and self._input.value == question.offer
        return bool(self._input.value) and not untouched

    async def action_apply(self) -> None:
        try:
            record = self.resolver.apply()
        except Refusal:
            self._show()
            raise
        with self.app.batch_update():  # the board is painted once, with the result on it
            closed = self.app.pop_screen()
            self.runner.announce(record)
            await closed

    def action_answer(self) -> None:
        self._input.select_all()  # a wrong answer is typed over
        self.resolver.answer(self._input.value)
        self._show()

    def action_change_row(self) -> None:
        if row := self._rows.chosen:
            self._chooser().overrule(row)

    def action_overrule_rule(self) -> None:
        self.resolver.overrule_rule()
        self._show()

    def action_go_back(self) -> None:
        self.resolver.go_back()
        self._show()

    def action_row_above(self) -> None:
        self._rows.step(-1)

    def action_row_below(self) -> None:
        self._rows.step(1)

    def action_all_options(self) -> None:
        self._chooser().list_offers()

    def action_explain(self) -> None:
        self.app.push_screen(TextModal(_("Why"), ["\n\n".join(self.resolver.explain(self._rows.chosen))]))

    def action_close(self) -> None:
        if self.resolver.has_typed_lookups or (self.resolver.asks_for_book and self._has_typed()):
            question = _("What you typed from the book would be lost. Cancel all the same?")
            self.app.push_screen(confirm(self.resolver.title, question, self.close))
        else:
            self.close()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable:
            with self.overroll.reporting():
                self._type(event.character)

    def _type(self, character: str) -> None:
        """Act on a character that is not for the field."""
        resolver = self.resolver
        if resolver.cases_asked and character.isdecimal():
            resolver.answer(character)
            self._show()
        elif offer := next((offer for offer in resolver.offers if offer.letter == character), None):
            self._chooser().switch_or_ask(offer)
        elif forbidden := forbidden_offer(resolver.resolution, character):
            offer, reason = forbidden
            self.overroll.refuse(Illegal(reason), partial(self._chooser(forced=True).switch_or_ask, offer))
        elif character == "," and self._input.value:  # it parts the dice of an open-ended roll
            self.action_answer()
        elif character.isdecimal() and resolver.is_ready:
            resolver.warning = _("No further die is asked for. ↑ and enter change one.")
            self._show_prompt()

    @on(Input.Changed)
    def follow_typing(self) -> None:
        """Choose no row once something is typed, so that enter answers the question."""
        if self._begun and self.resolver.asks_for_book:
            self._show_notice()
        if self._has_typed():
            self._rows.highlighted = None

    def _chooser(self, *, forced: bool = False) -> Chooser:
        return Chooser(self.app, self.resolver, self._show, forced=forced)


def prepare_resolver(app: App[Any]) -> ResolverModal:
    """Return the app's resolver modal, which is built once because building a screen is slow."""
    if not app.is_screen_installed(_SCREEN_NAME):
        app.install_screen(ResolverModal(), _SCREEN_NAME)
    return app.get_screen(_SCREEN_NAME, ResolverModal)


def resolve(runner: CommandRunner, command: Command, *, rolling: bool = False, corrects: int = 0) -> None:
    """Open the resolver. `rolling` has the tracker roll all that it may without asking."""
    show_resolver(runner, Resolver(runner.session, command, rolling=rolling, corrects=corrects))


def show_resolver(runner: CommandRunner, resolver: Resolver) -> None:
    """Show the resolver, after asking for the target of an attack that has none."""
    if attacker := resolver.attacker_without_target:

        def aim_at(name: str) -> None:
            resolution = resolver.resolution
            command = edited(resolver.command, target=name)
            resolve(runner, command, rolling=resolution.answers.rolling, corrects=resolution.corrects)

        runner.app.push_screen(target_picker(runner.session.overview(), attacker, aim_at))
    else:
        modal = prepare_resolver(runner.app)
        runner.app.push_screen(modal)
        modal.begin(runner, resolver)
