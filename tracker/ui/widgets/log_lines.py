"""One entry of the log as lines of the screen."""

from textual.content import Content

from tracker.base.language import _
from tracker.text.gm_log import LogEntry, Tone
from tracker.text.highlights import Highlights, Result
from tracker.ui.widgets.lines import MUTED, wrapped

_TONES: dict[Tone, str] = {"round": "bold $primary", "grave": "", "void": MUTED, "quiet": MUTED, "plain": ""}
_RESULTS: dict[Result, str] = {"hit": "bold", "critical": "bold $text-warning", "fall": "bold $text-error"}
_MOST_SENTENCES = 60  # a crowd's upkeep has hundreds
_NUMBER_WIDTH = 3


def entry_lines(entry: LogEntry, width: int, results: Highlights, *, marked: bool = False) -> list[Content]:
    """Return the entry's number and first sentence, and the other sentences indented below it."""
    first, *rest = entry.sentences
    if (beyond := len(rest) - _MOST_SENTENCES) > 0:
        rest[_MOST_SENTENCES:] = [_("… and {count} more.", count=beyond)]
    number = Content.assemble(
        (f"{entry.n:>{_NUMBER_WIDTH}}", "$text-disabled"), ("▶" if marked else " ", "$accent")
    )
    indent = number.cell_length
    head, *lines = wrapped(_highlighted(first, results).stylize_before(_TONES[entry.tone]), width - indent)
    for sentence in rest:
        detail = _highlighted(sentence, results).stylize_before("$foreground 75%")
        lines += [line.pad_left(2) for line in wrapped(detail, width - indent - 2)]
    lines = [number + head, *(line.pad_left(indent) for line in lines)]
    if marked:
        return [line.truncate(width, pad=True).stylize_before("on $panel") for line in lines]
    return lines


def _highlighted(sentence: str, results: Highlights) -> Content:
    text = Content(str(sentence))
    for phrase, result in results:
        if phrase and (start := text.plain.rfind(phrase)) >= 0:
            text = text.stylize(_RESULTS[result], start, start + len(phrase))
    return text
