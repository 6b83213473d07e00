"""The resolver: it asks for each die and lookup as the rules call for it, shows its work, and applies."""

import time
from functools import partial
from math import inf

from tracker.analysis.odds.attack import attack_odds
from tracker.base.errors import Illegal, Invalid, Refusal
from tracker.base.language import N_, _
from tracker.commands import options as k
from tracker.commands import readers, verbs
from tracker.commands.parser import Command
from tracker.engine.dice import Die, roll_die
from tracker.rules.sums import total
from tracker.session.session import Stale
from tracker.text.explanations import explanations
from tracker.text.odds import odds_sentence
from tracker.ui.clerk import CommandRunner, forced
from tracker.ui.dialogs.choosing import Chooser
from tracker.ui.dialogs.options import Option, forbidden_option, options_for
from tracker.ui.dialogs.resolution import Answers, Resolution, Unanswered
from tracker.ui.dialogs.working import Row, rows_of, topic_of
from tracker.ui.kit.actions import action
from tracker.ui.kit.entry import TextLine, is_digit, letter
from tracker.ui.kit.ink import Line, Span, cells, clickable, flowed, padded, paragraph, spread, toned, wrapped
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.pager import show_text
from tracker.ui.kit.picker import Choice, Picker

_TITLES = {
    "cast": N_("{name} casts {spell}"),
    "conflict": N_("Conflict between {name} and {other}"),
    "flee": N_("{name} leaves the melee"),
    "hazard": N_("A hazard for {name}"),
    "morale": N_("Morale of {name}"),
    "move": N_("{name} moves"),
    "resist": N_("Resistance roll for {name}"),
}
_TIME_TO_NOTICE = 1.0  # seconds; a sooner enter was meant to roll, and not to apply
# Every attack has these, so their explanations come last.
_EVERYDAY = ("weapon", "own", "roll", "table", "critical", "wound")


class Resolver(Dialog):
    width = 80

    def __init__(self, clerk: CommandRunner, resolution: Resolution) -> None:
        super().__init__(clerk.stage)
        self.clerk = clerk
        self._earlier: list[Resolution] = []
        self._odds = ""
        self._doubt = ""  # why the next enter may not have been meant for this result
        self._answered_at = -inf  # when another terminal gave the last die that was asked for
        self._show(resolution)

    def _show(self, resolution: Resolution) -> None:
        self.now, self.chosen = resolution, -1
        self.rows = rows_of(resolution)
        self.options = options_for(resolution)
        self.entry = TextLine((resolution.open and resolution.open.question.offer) or "")
        self.title = _title(resolution)
        if self._before_the_roll:
            self.stage.chores.append(self._work_out_odds)

    def _go_on(self, resolution: Resolution) -> None:
        """What cannot be read changes nothing. What a rule forbids is shown, for the GM to overrule."""
        if isinstance(resolution.refusal, Invalid) and str(resolution.refusal) != str(self.now.refusal):
            raise resolution.refusal
        self._earlier.append(self.now)
        self._doubt = ""
        self._renew(resolution)

    def _renew(self, resolution: Resolution) -> None:
        """What is half typed stays, as long as the question does."""
        asked, entry = self.now.open, self.entry
        self._show(resolution)
        if asked and resolution.open and asked.question == resolution.open.question:
            self.entry = entry

    def fight_changed(self) -> None:
        shown, chosen = self.now, self.chosen
        self._renew(shown.but())
        self.chosen = min(chosen, len(self.rows) - 1)  # an enter that was meant for a row must not apply
        if self.now.record is not None and shown.record is None:
            self._answered_at = time.monotonic()
        elif self.now.record is not None and not self.now.agrees_with(shown.record):
            self._doubt = _("Another terminal has changed this result.")

    # What applies now

    @property
    def ready(self) -> bool:
        return self.now.record is not None and not self.on_a_row

    @property
    def asking(self) -> bool:
        return self.now.open is not None and not self.on_a_row

    @property
    def on_a_row(self) -> bool:
        return self.chosen >= 0 and bool(self.rows[self.chosen].handles)

    @property
    def forbidden(self) -> bool:
        return isinstance(self.now.refusal, Illegal)

    @property
    def can_go_back(self) -> bool:
        offer = self.now.open and self.now.open.question.offer
        return bool(self._earlier) and (
            not self.entry.text or (self.entry.replaceable and self.entry.text == offer)
        )

    @property
    def takes_text(self) -> bool:
        """Otherwise letters are the keys of options."""
        return self.now.open is not None and self.now.open.question.key in (k.RESULT, k.EFFECT)

    @property
    def _before_the_roll(self) -> bool:
        asked = self.now.open and self.now.open.question
        one_blow = self.now.whole.verb in (verbs.ATTACK, verbs.CAST) and len(self.now.draft.blows) == 1
        return bool(one_blow and asked and asked.key is k.ROLL and not asked.die)

    # Keys

    @action("enter", N_("Apply"), hint=N_("Apply"), when="ready")
    def apply(self) -> None:
        if time.monotonic() - self._answered_at < _TIME_TO_NOTICE:
            self._doubt = _("Another terminal has just sent the dice.")
        if doubt := self._doubt:
            self._doubt, self._answered_at = "", -inf
            raise Refusal(f"{doubt} {_('Look again; enter applies it.')}")
        try:
            self.clerk.write(self.now.whole, Answers(self.now.answers.given), self.now.agrees_with)
        except (Refusal, Unanswered) as refusal:
            self._show(self.now.but())
            if isinstance(refusal, Refusal):
                raise
            raise Stale(
                _("Another terminal has changed the fight. Nothing was applied; look again.")
            ) from None
        self.close()

    @action("enter", N_("Enter it"), hint=N_("OK"), when="asking")
    def answer(self) -> None:
        if asked := self.now.open:
            self.entry.replaceable = bool(self.entry.text)  # a wrong answer is typed over
            self._go_on(self.now.answered(asked, self._die(asked) if asked.die else self._text(asked)))

    def _die(self, asked: Unanswered) -> Die:
        if self.entry.text.strip():
            return Die(readers.die(self.entry.text), auto=False)
        if not asked.question.may_roll:
            raise Invalid(_("This side rolls its own dice. Type what fell."))
        return roll_die(asked.question, self.now.draft.n, self.now.before.setup.seed)

    def _text(self, asked: Unanswered) -> str:
        if not (text := self.entry.text.strip()):
            raise Invalid(_("Type what it says, or - for nothing."))
        return text

    @action("enter", N_("Overrule this row"), hint=N_("Change"), when="on_a_row")
    def change_row(self) -> None:
        self._chooser.overrule(self.rows[self.chosen].handles)

    @action("ctrl+o", N_("Overrule"), hint=N_("Overrule"), when="forbidden")
    def overrule(self) -> None:
        self._go_on(self.now.but(forced(self.now.command)))

    @action("backspace", N_("Take back the last entry"), hint=N_("Back"), when="can_go_back")
    def go_back(self) -> None:
        self._show(self._earlier.pop().but())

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
                texts.get(each.keys[0].name, ""),
                each.letter,
            )
            for each in self.options
        ]
        self.stage.open(Picker(self.stage, _("Options"), choices))

    @action("?", N_("Explain"), hint=N_("Why"))
    def explain(self) -> None:
        known = explanations(self.now.before.rules)
        rows = self.rows if self.chosen < 0 else [self.rows[self.chosen]]
        topics = [topic for row in rows for topic in row.topics if topic in known]
        topics = topics or [topic_of(self.now.command.verb)]
        topics.sort(key=lambda topic: topic in _EVERYDAY)
        sentences = dict.fromkeys(known[topic] for topic in topics)
        show_text(self.stage, _("Why"), ["\n\n".join(sentences)])

    def other_key(self, key: str) -> None:
        option = next((each for each in self.options if each.letter == key), None)
        if option and not self.takes_text:
            self._chooser.option(option, by_letter=True)
        elif not self.takes_text and (barred := forbidden_option(self.now, key)):
            self._refuse(*barred)
        elif self.now.open:
            self._type(key)
        elif self.now.record and is_digit(key):
            self._doubt = _("No further die is asked for. ↑ and enter change one.")

    def _type(self, key: str) -> None:
        """A comma parts the dice of an open-ended roll, as it does in a command."""
        self.chosen = -1
        if self.takes_text and key == "backspace":  # a refused text is mended letter by letter
            self.entry.replaceable = False
        if key == "," and not self.takes_text and self.entry.text:
            self.answer()
        elif self.takes_text or not (letter(key).isalpha() or key == "space"):
            self.entry.press(key)

    def _refuse(self, option: Option, reason: str) -> None:
        def refuse() -> None:
            raise Illegal(reason)

        anyway = Chooser(self.stage, self.now.but(forced(self.now.command)), self._go_on)
        self.stage.attempt(refuse, partial(anyway.option, option, by_letter=True))

    @property
    def _chooser(self) -> Chooser:
        return Chooser(self.stage, self.now, self._go_on)

    def _work_out_odds(self) -> None:
        if self._before_the_roll:
            self._odds = odds_sentence(attack_odds(self.clerk.session.draft(_as_attack(self.now))))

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

    def _option_button(self, option: Option) -> Line:
        given = option.keys[0] in self.now.command and option.keys[0] not in (k.TARGET, k.TARGETS, k.WEAPON)
        return self.button(option.letter, _(option.label) + " ✓" * given)

    def _row(self, place: int, row: Row, labels: int, width: int) -> list[Line]:
        chosen, value = place == self.chosen, [Span(f"{row.value:>5}", "strong")] if row.value else []
        indent = labels if row.label or self.now.command.verb in (verbs.ATTACK, verbs.VOLLEY) else 0
        first, *rest = wrapped(row.text, width - indent - 1 - 5 * bool(value))
        head = [
            Span("▶" if chosen else " ", "key"),
            Span(padded(row.label, indent), "dim"),
            Span(first, row.tone),
        ]
        lines = [
            spread(head, value, width),
            *([Span(" " * (indent + 1)), Span(each, row.tone)] for each in rest),
        ]
        choose = partial(setattr, self, "chosen", place)
        return [clickable(toned(line, "chosen") if chosen else line, choose) for line in lines]

    def _prompt(self, width: int) -> list[Line]:
        if self.now.refusal:
            return paragraph(f"✗ {self.now.refusal}", width, "refusal")
        if (asked := self.now.open) is None:
            return paragraph(self._doubt, width, "notice") if self._doubt else []
        question = asked.question
        words = (
            _("{prompt}, open-ended after {dice}", prompt=question.prompt, dice=question.subject.strip("[]"))
            if asked.die and question.die
            else question.prompt
        )
        ghosts = {k.RESULT.name: "14CS", k.EFFECT.name: "+3h 2st"}
        ghost = _("as in {example}", example=ghosts[question.key.name]) if question.key.name in ghosts else ""
        if asked.die:
            ghost = _("enter rolls") if asked.question.may_roll else _("own dice")
        field = self.entry.line(24, "" if self.entry.text else ghost)
        lines = flowed([[Span(f" {words}", "key")], field], width)
        return [*lines, [Span(f" {self._odds}", "dim")]] if self._before_the_roll else lines


def _as_attack(resolution: Resolution) -> Command:
    """An elemental spell on one target has the odds of an attack with its weapon."""
    command, fight, blow = resolution.draft.command, resolution.before, resolution.draft.blows[0]
    if command.verb is verbs.ATTACK:
        return command
    alike = {
        key.name: command.texts[key.name] for key in (k.NAME, k.COVER, k.RANGE, k.FORCE) if key in command
    }
    return verbs.ATTACK(
        target=fight[blow.target].name, weapon=blow.weapon, ob=total(blow.ob), db=total(blow.db), **alike
    )


def _title(resolution: Resolution) -> str:
    command, fight, blows = resolution.command, resolution.before, resolution.draft.blows
    if command.verb is verbs.ATTACK and blows:
        blow = blows[-1]
        title = _(
            "{who} attacks {target} ({weapon})",
            who=fight[blow.attacker].name,
            target=fight[blow.target].name,
            weapon=blow.weapon,
        )
        title += " · " + _("free strike") if blow.free_strike else ""
    else:
        texts = {"spell": _("a spell")} | command.texts
        title = _(_TITLES.get(command.verb.name, command.verb.help)).format_map(texts)
    return (
        _("Correction of record {n}: {sentence}", n=resolution.corrects, sentence=title)
        if resolution.corrects
        else title
    )
