"""The resolver: it asks for each die and lookup as the rules call for it, and applies the result."""

import re
import time
from collections.abc import Mapping, Sequence
from itertools import chain
from math import inf
from weakref import WeakKeyDictionary

from tracker.core.base.errors import Illegal, Invalid, Refusal
from tracker.core.base.language import _
from tracker.core.commands import options, readers, verbs
from tracker.core.commands.command import Command
from tracker.core.engine.dice import Die, Question, roll_die, thrown
from tracker.core.fight.events import Record
from tracker.core.fight.state import Combatant, Fight
from tracker.core.odds.attack import Odds
from tracker.core.rules.wound_dice import as_they_fell
from tracker.core.rules.wound_words import BETWEEN_WOUNDS
from tracker.core.session.resolver.choices import suggested_text
from tracker.core.session.resolver.doubts import Corrections, ReadCritical, read_criticals
from tracker.core.session.resolver.offers import from_hiding, offers_for
from tracker.core.session.resolver.resolution import AnswerKey, Answers, Resolution, Unanswered
from tracker.core.session.resolver.rows import RowValue, WorkRow, rows_of, topic_of
from tracker.core.session.session import Session, Stale
from tracker.core.tables.cases import each_case
from tracker.core.tables.formats.critical_sheet import parse_entry
from tracker.core.tables.model import Entry
from tracker.core.text.explanations import explanations

# An enter that comes sooner after a player's dice was meant to roll, and not to apply.
_SECONDS_TO_NOTICE = 1.0
# Every attack has these, so their explanations come last.
_EVERYDAY_TOPICS = ("weapon", "own", "roll", "table", "critical", "wound")

# Closing a volley and opening it again must not roll anew.
_DiceByCommand = dict[str, dict[AnswerKey, Die]]
_kept = WeakKeyDictionary[Session, tuple[Fight, _DiceByCommand]]()


class Resolver:
    """Takes one command from its first question to its record. Nothing is saved before `apply`.

    With `rolling`, the tracker rolls every die that it may without asking, and the same command gets the same
    dice until the fight changes. `corrects` is the number of an earlier record to edit. A method that raises
    a Refusal leaves everything as it was.
    """

    def __init__(
        self, session: Session, command: Command | str, *, rolling: bool = False, corrects: int = 0
    ) -> None:
        self._opened_with = command = session.parse(command)
        if not corrects:
            self._opened_with = command = from_hiding(session.fight, command)
        answers = Answers(_kept_dice(session).get(str(command), {}) if rolling else {}, rolling=rolling)
        resolution = Resolution(session, command, answers, corrects)
        if isinstance(resolution.refusal, Invalid):
            raise resolution.refusal
        self.session = session
        self.warning = ""  # why the next `apply` may not be meant for this result
        self._earlier: list[Resolution] = []
        self._corrections = Corrections()
        self._dice_arrived_at = -inf
        self._show(resolution)

    def _show(self, resolution: Resolution) -> None:
        self.resolution = resolution
        self.rows = rows_of(resolution)
        self.offers = offers_for(resolution)
        self._criticals = read_criticals(resolution)
        if resolution.answers.rolling:
            dice = {
                key: answer for key, answer in resolution.answers.given.items() if isinstance(answer, Die)
            }
            _kept_dice(self.session)[str(self._opened_with)] = dice

    # Where it stands

    @property
    def command(self) -> Command:
        return self.resolution.command

    @property
    def question(self) -> Question | None:
        """The next thing that has to be answered."""
        return self.resolution.unanswered.question if self.resolution.unanswered else None

    @property
    def asks_for_book(self) -> bool:
        """Whether the question is a lookup in the printed book, whose answer has letters in it."""
        return self.question is not None and (
            self.question.key.answers == "lookup" or self.question.key is options.MANOEUVRE
        )

    @property
    def cases_asked(self) -> Entry | None:
        """The entry, if the question is which of its cases holds."""
        question = self.question
        return parse_entry(question.subject) if question and question.key is options.CASE else None

    @property
    def doubted(self) -> ReadCritical | None:
        """The first unconfirmed critical of a finished result, or else the one last answered."""
        unconfirmed = (read for read in self._criticals if read.unconfirmed)
        return next(chain(unconfirmed, filter(self._corrections.is_latest, self._criticals)), None)

    def critical_for(self, row: WorkRow | None) -> ReadCritical | None:
        """Return the critical that a correction means: the row's, or else the doubted one, or the first."""
        for value in row.values if row else ():
            if value.option is options.EFFECT and len(value.texts) <= len(self._criticals):
                return self._criticals[len(value.texts) - 1]
        return self.doubted or next(iter(self._criticals), None)

    @property
    def has_typed_lookups(self) -> bool:
        """Whether the GM has typed something from the book, which would have to be looked up again."""
        used = (pair for pair in self.resolution.answers.used if pair[0].key is not options.CASE)
        return any(question.key.answers == "lookup" and answer != question.offer for question, answer in used)

    @property
    def attacker_without_target(self) -> Combatant | None:
        """The attacker, if the question is whom it attacks."""
        if self.question is None or self.question.key is not options.TARGET:
            return None
        return self.resolution.draft.find_combatant(self.command[options.NAME])

    @property
    def is_ready(self) -> bool:
        return self.resolution.record is not None

    @property
    def is_forbidden(self) -> bool:
        """Whether a rule refuses the command, which the GM can overrule."""
        return isinstance(self.resolution.refusal, Illegal)

    @property
    def can_go_back(self) -> bool:
        return bool(self._earlier) or self._corrections.is_last_step(0)

    @property
    def has_odds(self) -> bool:
        """Whether this is an attack or an elemental spell whose first die has yet to fall."""
        resolution, question = self.resolution, self.question
        attacks = resolution.full_command.verb in (verbs.ATTACK, verbs.CAST) and bool(
            resolution.draft.results
        )
        return attacks and question is not None and question.key is options.ROLL and not question.die

    def odds_by_target(self) -> dict[str, Odds | None]:
        """Return the chances against each target, by its name. A ball spell has several."""
        return self.session.odds_by_target(self.resolution.draft.command)

    def odds_are_unconfirmed(self) -> bool:
        return self.session.odds_are_unconfirmed(self.resolution.draft.command)

    @property
    def title(self) -> str:
        command, fight, results = self.command, self.resolution.before, self.resolution.draft.results
        if command.verb is verbs.ATTACK and results:
            result = results[-1]
            title = _(
                "{who} attacks {target} ({weapon})",
                who=fight[result.attacker].name,
                target=fight[result.target].name,
                weapon=result.weapon,
            )
            if result.free_strike:
                title += " · " + _("free strike")
        else:
            texts = {"spell": _("a spell")} | command.texts
            title = _(command.verb.title or command.verb.help).format_map(texts)
        if self.resolution.corrects:
            return _("Correction of record {n}: {sentence}", n=self.resolution.corrects, sentence=title)
        return title

    @property
    def prompt(self) -> str:
        """The question in words, or an empty text if there is none."""
        if (question := self.question) is None:
            return ""
        if question.die:
            dice = question.subject.strip("[]")
            return _("{prompt}, open-ended after {dice}", prompt=question.prompt, dice=dice)
        return question.prompt

    def explain(self, row: WorkRow | None = None) -> list[str]:
        """Return the rules behind this row, or behind all rows, a paragraph each."""
        known = explanations(self.resolution.before.rules)
        rows = [row] if row else self.rows
        topics = [topic for row in rows for topic in row.topics if topic in known]
        topics.sort(key=lambda topic: topic in _EVERYDAY_TOPICS)
        if not row and self.question and self.question.dice:
            topics.insert(0, "amount")
        verb = self.command.verb
        return list(dict.fromkeys(known[topic] for topic in topics)) or [
            known.get(topic_of(verb), _(verb.help))
        ]

    # Going on

    def answer(self, text: str) -> None:
        """Answer the question with what was typed. An empty text has a die rolled, or a case assumed."""
        if (unanswered := self.resolution.unanswered) is None:
            return
        answer: Die | str = text.strip()
        if unanswered.is_die:
            answer = self._die(unanswered.question, text.strip())
        elif not (answer or self.cases_asked):
            raise Invalid(_("Type what it says, or - for nothing."))
        self._advance(self.resolution.again(given=self.resolution.answers.given | {unanswered.key: answer}))

    def _die(self, question: Question, text: str) -> Die:
        if text and question.dice:
            return thrown(as_they_fell(question.dice, readers.dice_shown(text)), auto=False)
        if text:
            return Die(readers.die(text), auto=False)
        if not question.may_roll:
            raise Invalid(_("This side rolls its own dice. Type what fell."))
        return roll_die(question, self.resolution.draft.n, self.resolution.before.setup.seed)

    def receive(self, die: Die) -> None:
        """Answer the question with a die from a player's seat. Call `refresh` after it."""
        if unanswered := self.resolution.unanswered:
            self._advance(self.resolution.again(given=self.resolution.answers.given | {unanswered.key: die}))
            if self.is_ready:
                self._dice_arrived_at = time.monotonic()

    def set_values(self, texts: Mapping[str, str]) -> None:
        """Give options new values. An empty text takes its option away."""
        self._advance(self.resolution.again(self.resolution.with_texts(texts)))

    def overrule_rule(self) -> None:
        self.set_values({options.FORCE.name: "yes"})

    def go_back(self) -> None:
        """Take back the last answer or change."""
        if self._corrections.is_last_step(len(self._earlier)):
            self._corrections.take_back(self.resolution)
            self._show(self.resolution.again())
        else:
            self._show(self._earlier.pop().again())

    def settle(self, read: ReadCritical, entry: Entry) -> None:
        """Correct what a critical does. The group's own table keeps that; any other result is overruled."""
        if read.stored:
            self._corrections.answer(self.resolution, read, entry, len(self._earlier))
            self._show(self.resolution.again())
        if not read.stored or self.resolution.corrects:  # an edited record does not read its table again
            earlier = self._criticals[: read.place]
            texts = (str(other.critical.entry and other.critical.entry.wound) or "-" for other in earlier)
            wound = each_case(entry).get(read.critical.case, entry).wound
            self._set_at_place(RowValue(options.EFFECT, (*texts, "")), str(wound) or "-")

    def take_next_case(self, read: ReadCritical) -> None:
        """Have another of a critical's cases hold, and the victim's sheet say so."""
        labels = list(each_case(read.entry))
        number = (labels.index(read.critical.case) + 1) % len(labels) + 1
        self._set_at_place(RowValue(options.CASE, ("",) * (read.place + 1)), str(number))

    def _set_at_place(self, value: RowValue, new: str) -> None:
        name = value.option.name
        self.set_values({name: _replace_one(self.command.texts.get(name, ""), value, new)})

    def _advance(self, resolution: Resolution) -> None:
        """Show the next resolution, unless its input is unreadable. The GM can overrule a forbidden one."""
        refusal, shown = resolution.refusal, self.resolution.refusal
        if isinstance(refusal, Invalid) and refusal.args != (shown.args if shown else None):
            raise refusal
        self._earlier.append(self.resolution)
        self.warning = ""
        self._show(resolution)

    # Overruling a row

    def ask_again(self, row: WorkRow) -> bool:
        """Forget the row's value if the GM has typed it here, so that it is asked for again."""
        keys = self._answer_keys(row.values[0]) if len(row.values) == 1 else []
        if not keys or self.resolution.answers.rolling:
            return False
        given = {key: answer for key, answer in self.resolution.answers.given.items() if key not in keys}
        self._advance(self.resolution.again(given=given))
        return True

    def row_texts(self, row: WorkRow) -> list[str]:
        """Return each of the row's values as the GM would type it."""
        return [
            value.texts[-1] if value.texts else suggested_text(self.resolution, value.option)
            for value in row.values
        ]

    def overrule_row(self, row: WorkRow, typed: Sequence[str]) -> None:
        """Replace those of the row's values that differ from `row_texts`."""
        texts, given = dict(self.command.texts), self.resolution.answers.given
        for value, old, new in zip(row.values, self.row_texts(row), typed, strict=True):
            if new == old:
                continue
            keys = self._answer_keys(value)
            if keys and isinstance(given[keys[0]], Die) and value.option is not options.DICE:
                given = {key: answer for key, answer in given.items() if key not in keys}
                for place, face in enumerate(new.split(",")):
                    given[keys[0]._replace(detail=place)] = Die(readers.die(face), auto=False)
            else:
                texts[value.option.name] = _replace_one(texts.get(value.option.name, ""), value, new)
        self._advance(self.resolution.again(self.resolution.with_texts(texts), given))

    def _answer_keys(self, value: RowValue) -> list[AnswerKey]:
        """Return where the resolver's own answers hold this value. The command's text goes before them."""
        name, place = value.option.name, len(value.texts) - 1
        if (typed := self.command.texts.get(name)) and place <= len(re.findall(BETWEEN_WOUNDS, typed)):
            return []
        return [key for key in self.resolution.answers.given if (key.option, key.place) == (name, place)]

    # Applying

    def refresh(self) -> None:
        """Decide again after another terminal has written to the save."""
        shown = self.resolution
        self._show(shown.again())
        if self.is_ready and shown.record is None:
            self._dice_arrived_at = time.monotonic()
        elif self.is_ready and not self.resolution.has_result_of(shown.record):
            self.warning = _("Another terminal has changed this result.")

    def apply(self) -> Record:
        """Save the result that is shown. While there is a warning, the first call only raises that."""
        if time.monotonic() - self._dice_arrived_at < _SECONDS_TO_NOTICE:
            self.warning = _("Another terminal has just sent the dice.")
        if warning := self.warning:
            self.warning, self._dice_arrived_at = "", -inf
            raise Refusal(f"{warning} {_('Look again; enter applies it.')}")
        shown = self.resolution
        try:
            return self.session.apply(shown.full_command, Answers(shown.answers.given), shown.has_result_of)
        except Refusal:
            self._show(shown.again())
            raise
        except Unanswered:
            self._show(shown.again())
            raise Stale.result() from None


def _replace_one(text: str, value: RowValue, new: str) -> str:
    """Change one of an option's values, which have slashes between them, and keep the others."""
    if not (value.texts and new):
        return new
    place, typed = len(value.texts) - 1, re.split(BETWEEN_WOUNDS, text) if text else []
    return "/".join([*typed[:place], *value.texts[len(typed) : place], new, *typed[place + 1 :]])


def _kept_dice(session: Session) -> _DiceByCommand:
    """Return the dice that have fallen since the fight last changed, by the command that they fell for."""
    if session not in _kept or _kept[session][0] is not session.fight:
        _kept[session] = (session.fight, {})
    return _kept[session][1]
