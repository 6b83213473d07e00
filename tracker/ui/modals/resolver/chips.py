"""The resolver's options, each with the letter that asks for it."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.style import Style
from textual.widget import Widget

from tracker.base.language import _
from tracker.commands import options
from tracker.commands.command import Command
from tracker.session.resolver.offered import Offer

_ALWAYS_GIVEN = (options.TARGET, options.TARGETS, options.WEAPON)
_GAP = "  "


class OptionChips(Widget):
    """A chip for each option with a letter. Those that were given are ticked."""

    class Clicked(Message):
        def __init__(self, letter: str) -> None:
            super().__init__()
            self.letter = letter

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._chips: list[Content] = []

    def show(self, offers: Sequence[Offer], command: Command) -> None:
        self._chips = [_chip(offer, command) for offer in offers if offer.letter]
        self.display = bool(self._chips)
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def action_choose(self, letter: str) -> None:
        self.post_message(self.Clicked(letter))

    def _lines(self, width: int) -> list[Content]:
        """Fill each line with whole chips."""
        lines: list[Content] = []
        for chip in self._chips:
            if lines and lines[-1].cell_length + len(_GAP) + chip.cell_length <= width:
                lines[-1] += _GAP + chip
            else:
                lines.append(chip)
        return lines


def _chip(offer: Offer, command: Command) -> Content:
    option, label = offer.options[0], _(offer.label)
    given = option in command and option not in _ALWAYS_GIVEN
    return Content.assemble(
        (f" {offer.letter} ", "bold $text-accent on $panel"),
        (f" {label} ✓", "$text-success") if given else (f" {label}", "$text-muted"),
    ).stylize(Style.from_meta({"@click": f"choose({offer.letter!r})"}))
