"""The resolver's small widgets: the field for an answer, the option chips, a doubt's notice and the odds."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.commands.command import Offer
from tracker.core.odds.attack import Odds
from tracker.core.session.resolver.doubts import ReadCritical
from tracker.core.session.resolver.resolution import Resolution
from tracker.core.session.resolver.rows import WorkRow
from tracker.core.tables.model import Entry
from tracker.core.text.odds import odds_sentence, percent
from tracker.core.text.words import hits, names, wound_in_words
from tracker.ui.modals.fates import FATE_KEYS, effects_shown
from tracker.ui.widgets.key_hints import GAP, Hint, HintRows, KeyHints
from tracker.ui.widgets.line_input import LineInput


class AnswerInput(LineInput):
    """The field for a die or a result from the book. For a die, it leaves letters to the options' chips."""

    def __init__(self) -> None:
        super().__init__()
        self.is_asking = False
        self.takes_text = False
        self.takes_list = False  # of several dice that are thrown together

    @property
    def all_selected(self) -> bool:
        return self.selected_text == self.value

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if not self.is_asking or character is None or character == "?":
            return False
        ends_a_die = character in " ," and not self.takes_list
        for_the_modal = not self.takes_text and (character.isalpha() or ends_a_die)
        return not for_the_modal and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def replace(self, text: str, start: int, end: int) -> None:
        if self.is_asking:
            super().replace(text, start, end)

    def action_delete_left(self) -> None:
        """Delete one letter of a refused text from the book, but all of a refused die."""
        if self.takes_text and self.all_selected:
            self.action_end()
        super().action_delete_left()


_ALWAYS_GIVEN = (options.TARGET, options.TARGETS, options.WEAPON)
_TICK = " ✓"


class _Chip(Hint):
    @property
    def content(self) -> Content:
        return Content.assemble(
            (f" {self.key} ", "bold $text-accent on $foreground 10%"),
            (f" {self.label}", "$text-success" if self.label.endswith(_TICK) else "$text-muted"),
        ).stylize(Style.from_meta({"key": self.key}))


class OptionChips(HintRows):
    """A chip for each option with a letter. Those that were given or declared are ticked."""

    def show(self, offers: Sequence[Offer], resolution: Resolution) -> None:
        self.hints = [_chip(offer, resolution) for offer in offers if offer.letter]
        self.display = bool(self.hints)


def _chip(offer: Offer, resolution: Resolution) -> _Chip:
    given = resolution.is_on(offer.options[0]) and offer.options[0] not in _ALWAYS_GIVEN
    return _Chip(offer.letter, _(offer.label) + (_TICK if given else ""))


def without_doubted_words(rows: Sequence[WorkRow], doubted: ReadCritical | None) -> Sequence[WorkRow]:
    """Leave the critical's words to the notice, since twice they would push the sums out of view."""
    if doubted is None:
        return rows
    words = f"{doubted.entry.text} "
    return [
        row._replace(text=row.text.replace(words, "", 1)) if row.emphasis == "warn" else row for row in rows
    ]


class CriticalNotice(KeyHints):
    """Shows a doubt about a critical, its cases, or how the typed words are understood."""

    def show(self, content: Content | None) -> None:
        self.display = content is not None
        if content is not None:
            self.update(content)


def doubt_notice(read: ReadCritical) -> Content:
    entry = read.entry
    heading = (
        (_("Unconfirmed:"), "bold $text-warning")
        if read.unconfirmed
        else (_("Remembered:"), "bold $text-success")
    )
    keys = (
        Hint(key, _(label)) for name, key, _help, label in FATE_KEYS if entry.cases or name != "fate-case"
    )
    return Content.assemble(
        heading,
        f" {entry.text}" + ("\n" if entry.cases else " "),
        effects_shown(entry, read.critical.case),
        "\n",
        GAP.join(hint.content for hint in keys),
    )


def cases_notice(entry: Entry) -> Content:
    cases = (
        _Chip(str(number), f"{case.label}: {wound_in_words(case.wound)}").content
        for number, case in enumerate(entry.cases, 1)
    )
    return Content("\n").join([*([Content(entry.text)] if entry.text else []), *cases])


_BAR_WIDTH = 13
_GAP = "  "
_NAME_WIDTH = 18
_MOST_LINES = 5


class OddsBars(Static):
    """An attack's chances, each with a bar below it. Several targets get a line each instead."""

    def show(self, by_target: Mapping[str, Odds | None]) -> None:
        if len(by_target) > 1:
            self.update(_target_lines(by_target))
        else:
            self._show_bars(*by_target.values())

    def _show_bars(self, odds: Odds | None) -> None:
        if odds is None:
            self.update(Content.styled(odds_sentence(odds), "$text-muted"), layout=False)
            return
        chances = [
            (_("Fumble"), odds.fumble, "$error"),
            (_("Hit"), odds.hit, "$success"),
            (_("Critical"), odds.critical, "$warning"),
            (_("Out"), odds.out, "$accent"),
        ]
        labels = [_label(name, chance) for name, chance, _colour in chances]
        labels.append(_mean_hits(odds))
        bars = [_bar(chance, colour) for _name, chance, colour in chances]
        self.update(
            Content.assemble(Content(_GAP).join(labels), "\n", Content(_GAP).join(bars)), layout=False
        )

    def clear(self, *, several: bool) -> None:
        self.set_class(several, "-several")
        self.update(layout=False)


def _target_lines(by_target: Mapping[str, Odds | None]) -> Content:
    """Return the chance of a fumble, which all share, and a line for each set of targets with equal odds."""
    alike: dict[Odds | None, list[str]] = {}
    for name, odds in by_target.items():
        alike.setdefault(odds, []).append(name)
    lines = [_label(_("Fumble"), odds.fumble) for odds in alike if odds][:1]
    for odds, targets in list(alike.items())[:_MOST_LINES]:
        cells = [Content(names(targets, most=2)).truncate(_NAME_WIDTH, ellipsis=True, pad=True)]
        if odds:
            chances = ((_("Hit"), odds.hit), (_("Critical"), odds.critical), (_("Out"), odds.out))
            cells += [*(_label(name, chance) for name, chance in chances), _mean_hits(odds)]
        else:
            cells.append(Content.styled(odds_sentence(odds), "$text-muted"))
        lines.append(Content(" ").join(cells))
    if left_out := [name for targets in list(alike.values())[_MOST_LINES:] for name in targets]:
        lines.append(Content.styled(f"… {names(left_out, most=3)}", "$text-muted"))
    return Content("\n").join(lines)


def _mean_hits(odds: Odds) -> Content:
    return Content.styled(f"~{hits(round(odds.mean_hits))}", "$text-muted")


def _label(name: str, chance: float) -> Content:
    return Content.assemble((name, "$text-muted"), " ", percent(chance)).truncate(_BAR_WIDTH, pad=True)


def _bar(chance: float, colour: str) -> Content:
    """Return the bar for a chance. Whatever can happen at all fills at least one cell."""
    filled = max(1, round(chance * _BAR_WIDTH)) if chance else 0
    return Content.assemble(("━" * filled, colour), ("─" * (_BAR_WIDTH - filled), "$foreground 20%"))
