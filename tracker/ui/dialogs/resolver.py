"""The resolver: it asks for each die and lookup as the rules call for it, shows its work, and applies."""

from functools import partial

from tracker.base.errors import Illegal
from tracker.base.language import N_, _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.session.resolver.offered import Offer, forbidden_offer
from tracker.session.resolver.resolver import Resolver
from tracker.session.resolver.rows import Row
from tracker.text.odds import odds_sentence
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.choosing import Chooser
from tracker.ui.kit.actions import action
from tracker.ui.kit.entry import TextLine, is_digit, letter
from tracker.ui.kit.ink import Line, Span, cells, clickable, flowed, padded, paragraph, spread, toned, wrapped
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.pager import show_text
from tracker.ui.kit.picker import Choice, Picker


class ResolverDialog(Dialog):
    width = 80

    def __init__(self, clerk: CommandRunner, resolver: Resolver) -> None:
        super().__init__(clerk.stage)
        self.clerk, self.resolver = clerk, resolver
        self._odds = ""
        self._show()

    def _show(self) -> None:
        self.now, self.chosen = self.resolver.resolution, -1
        self.rows, self.options, self.title = self.resolver.rows, self.resolver.offers, self.resolver.title
        self._asked = self.resolver.question
        self.entry = TextLine((self._asked and self._asked.offer) or "")
        if self.resolver.has_odds:
            self.stage.chores.append(self._work_out_odds)

    def _renew(self) -> None:
        """What is half typed stays, as long as the question does."""
        asked, entry = self._asked, self.entry
        self._show()
        if asked and asked == self._asked:
            self.entry = entry

    def fight_changed(self) -> None:
        chosen = self.chosen
        self.resolver.refresh()
        self._renew()
        self.chosen = min(chosen, len(self.rows) - 1)  # an enter that was meant for a row must not apply

    @property
    def ready(self) -> bool:
        return self.resolver.is_ready and not self.on_a_row

    @property
    def asking(self) -> bool:
        return self._asked is not None and not self.on_a_row

    @property
    def on_a_row(self) -> bool:
        return self.chosen >= 0 and bool(self.rows[self.chosen].values)

    @property
    def forbidden(self) -> bool:
        return self.resolver.is_forbidden

    @property
    def can_go_back(self) -> bool:
        offer = self._asked and self._asked.offer
        return self.resolver.can_go_back and (
            not self.entry.text or (self.entry.replaceable and self.entry.text == offer)
        )

    @property
    def takes_text(self) -> bool:
        """Otherwise letters are the keys of options."""
        return self.resolver.asks_for_book

    @action("enter", N_("Apply"), hint=N_("Apply"), when="ready")
    def apply(self) -> None:
        try:
            self.clerk.announce(self.resolver.apply())
        finally:
            self._show()
        self.close()

    @action("enter", N_("Enter it"), hint=N_("OK"), when="asking")
    def answer(self) -> None:
        self.entry.replaceable = bool(self.entry.text)  # a wrong answer is typed over
        self.resolver.answer(self.entry.text)
        self._renew()

    @action("enter", N_("Overrule this row"), hint=N_("Change"), when="on_a_row")
    def change_row(self) -> None:
        self._chooser.overrule(self.rows[self.chosen])

    @action("ctrl+o", N_("Overrule"), hint=N_("Overrule"), when="forbidden")
    def overrule(self) -> None:
        self.resolver.overrule_rule()
        self._renew()

    @action("backspace", N_("Take back the last entry"), hint=N_("Back"), when="can_go_back")
    def go_back(self) -> None:
        self.resolver.go_back()
        self._show()

    @action("up", N_("Choose a row to overrule"), hint=N_("Rows"))
    def row_above(self) -> None:
        self.chosen = (self.chosen if self.chosen >= 0 else len(self.rows)) - 1

    @action("down", N_("Choose a row to overrule"))
    def row_below(self) -> None:
        self.chosen = self.chosen + 1 if self.chosen + 1 < len(self.rows) else -1

    @action("tab", N_("All options"), hint=N_("Options"))
    def all_options(self) -> None:
        texts = self.now.command.texts
        choices = [
            Choice(
                _(each.label),
                partial(self._chooser.option, each),
                texts.get(each.options[0].name, ""),
                each.letter,
            )
            for each in self.options
        ]
        self.stage.open(Picker(self.stage, _("Options"), choices))

    @action("?", N_("Explain"), hint=N_("Why"))
    def explain(self) -> None:
        row = self.rows[self.chosen] if self.chosen >= 0 else None
        show_text(self.stage, _("Why"), ["\n\n".join(self.resolver.explain(row))])

    def other_key(self, key: str) -> None:
        option = next((each for each in self.options if each.letter == key), None)
        if option and not self.takes_text:
            self._chooser.option(option, by_letter=True)
        elif not self.takes_text and (barred := forbidden_offer(self.now, key)):
            self._refuse(*barred)
        elif self._asked:
            self._type(key)
        elif self.now.record and is_digit(key):
            self.resolver.warning = _("No further die is asked for. ↑ and enter change one.")

    def _type(self, key: str) -> None:
        """A comma parts the dice of an open-ended roll, as it does in a command."""
        self.chosen = -1
        if self.takes_text and key == "backspace":  # a refused text is mended letter by letter
            self.entry.replaceable = False
        if key == "," and not self.takes_text and self.entry.text:
            self.answer()
        elif self.takes_text or not (letter(key).isalpha() or key == "space"):
            self.entry.press(key)

    def _refuse(self, option: Offer, reason: str) -> None:
        def refuse() -> None:
            raise Illegal(reason)

        anyway = Chooser(self.stage, self.resolver, self._renew, force="yes")
        self.stage.attempt(refuse, partial(anyway.option, option, by_letter=True))

    @property
    def _chooser(self) -> Chooser:
        return Chooser(self.stage, self.resolver, self._renew)

    def _work_out_odds(self) -> None:
        if self.resolver.has_odds:
            self._odds = odds_sentence(self.resolver.odds())

    # Drawing

    def body(self, width: int, height: int) -> list[Line]:
        below = self._prompt(width)
        if not self.takes_text:
            buttons = [self._option_button(each) for each in self.options if each.letter]
            below += [[], *flowed(buttons, width)] if buttons else []
        labels = min(12, max([8, *(cells(row.label) for row in self.rows)])) + 1
        drawn = [self._row(place, row, labels, width) for place, row in enumerate(self.rows)]
        lines, room = [line for each in drawn for line in each], max(2, height - len(below))
        if len(lines) > room:
            end = len(lines) if self.chosen < 0 else max(room - 1, sum(map(len, drawn[: self.chosen + 1])))
            more = _("↑↓ lines {first}–{last} of {count}", first=end - room + 2, last=end, count=len(lines))
            lines = [[Span(more, "dim")], *lines[end - room + 1 : end]]
        return lines + below

    def _option_button(self, option: Offer) -> Line:
        given = option.options[0] in self.now.command and option.options[0] not in (
            k.TARGET,
            k.TARGETS,
            k.WEAPON,
        )
        return self.button(option.letter, _(option.label) + " ✓" * given)

    def _row(self, place: int, row: Row, labels: int, width: int) -> list[Line]:
        chosen, value = place == self.chosen, [Span(f"{row.total:>5}", "strong")] if row.total else []
        indent = labels if row.label or self.now.command.verb in (verbs.ATTACK, verbs.VOLLEY) else 0
        first, *rest = wrapped(row.text, width - indent - 1 - 5 * bool(value))
        head = [
            Span("▶" if chosen else " ", "key"),
            Span(padded(row.label, indent), "dim"),
            Span(first, row.emphasis),
        ]
        lines = [
            spread(head, value, width),
            *([Span(" " * (indent + 1)), Span(each, row.emphasis)] for each in rest),
        ]
        choose = partial(setattr, self, "chosen", place)
        return [clickable(toned(line, "chosen") if chosen else line, choose) for line in lines]

    def _prompt(self, width: int) -> list[Line]:
        if self.now.refusal:
            return paragraph(f"✗ {self.now.refusal}", width, "refusal")
        if (asked := self.now.unanswered) is None:
            return paragraph(self.resolver.warning, width, "notice") if self.resolver.warning else []
        question = asked.question
        words = self.resolver.prompt
        ghosts = {k.RESULT.name: "14CS", k.EFFECT.name: "+3h 2st"}
        ghost = _("as in {example}", example=ghosts[question.key.name]) if question.key.name in ghosts else ""
        if asked.is_die:
            ghost = _("enter rolls") if asked.question.may_roll else _("own dice")
        field = self.entry.line(24, "" if self.entry.text else ghost)
        lines = flowed([[Span(f" {words}", "key")], field], width)
        return [*lines, [Span(f" {self._odds}", "dim")]] if self.resolver.has_odds else lines
