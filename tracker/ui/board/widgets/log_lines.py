"""One entry of the log as lines of the screen."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from textual.content import Content, Span
from textual.geometry import Size

from tracker.core.base.language import _
from tracker.core.fight.events import AttackResult, Critical
from tracker.core.text.gm_log import LogEntry, Tone
from tracker.core.text.sentence import Result, Sentence, highlights_of
from tracker.ui.widgets.lines import MUTED, wrapped

TONES: dict[Tone, str] = {"round": "bold $primary", "grave": "", "void": MUTED, "quiet": MUTED, "plain": ""}
_RESULTS: dict[Result, str] = {"hit": "bold", "critical": "bold $text-warning", "fall": "bold $text-error"}
_MOST_SENTENCES = 60  # a crowd's upkeep has hundreds
_NUMBER_WIDTH = 3


def entry_lines(entry: LogEntry, room: Size, *, marked: bool = False) -> list[Content]:
    """Return the entry's number and first sentence, and the other sentences indented below it.

    An entry that is taller than the room loses its details first, unless it is the marked one.
    """
    mark = "▶ " if marked else ""
    number = Content.assemble(
        (mark, "$accent"), (str(entry.n).rjust(_NUMBER_WIDTH - len(mark)), "$text-disabled"), " "
    )
    indent, (first, *rest) = number.cell_length, entry.sentences
    head, *more = wrapped(
        highlighted(first, entry.tone).stylize_before(TONES[entry.tone]), room.width - indent
    )
    lines = [number + head, *(line.pad_left(indent) for line in more)]

    @cache
    def below(sentence: str) -> list[Content]:
        detail = highlighted(sentence, entry.tone).stylize_before("$foreground 75%")
        return [line.pad_left(indent + 2) for line in wrapped(detail, room.width - indent - 2)]

    shown, spare = rest[:_MOST_SENTENCES], room.height - len(lines)
    if not marked:
        for shown in _ever_fewer(rest[:_MOST_SENTENCES]):
            if sum(len(below(sentence)) for sentence in shown) <= spare:
                break
        else:
            ends = accumulate(len(below(sentence)) for sentence in shown)
            shown = shown[: max(1, sum(end < spare for end in ends))]
    lines += [line for sentence in shown for line in below(sentence)]
    if left_out := len(rest) - len(shown):
        lines.append(Content.styled(_("… and {count} more.", count=left_out), MUTED).pad_left(indent + 2))
    if marked:
        return [line.truncate(room.width, pad=True).stylize_before("on $panel") for line in lines]
    return lines


def _ever_fewer(sentences: list[str]) -> Iterator[list[str]]:
    """Yield all the sentences, then the attacks, criticals and falls, then those without the criticals."""
    yield sentences
    told: list[str] = [text for text in sentences if isinstance(text, Sentence)]
    if told:
        yield told
    if any(isinstance(text, Sentence) and isinstance(text.subject, AttackResult) for text in told):
        yield [
            text for text in told if not (isinstance(text, Sentence) and isinstance(text.subject, Critical))
        ]


def highlighted(sentence: str, tone: Tone) -> Content:
    """Return the sentence with its results standing out, unless its entry is void."""
    highlights = () if tone == "void" else highlights_of(sentence)
    return Content(str(sentence), [Span(start, end, _RESULTS[result]) for result, start, end in highlights])
