"""The resolver's options, each with the letter that asks for it."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.style import Style

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.commands.command import Offer
from tracker.core.session.resolver.resolution import Resolution
from tracker.ui.widgets.key_hints import Hint, KeyHints, rows_of

_ALWAYS_GIVEN = (options.TARGET, options.TARGETS, options.WEAPON)
_TICK = " ✓"


class _Chip(Hint):
    @property
    def content(self) -> Content:
        return Content.assemble(
            (f" {self.key} ", "bold $text-accent on $foreground 10%"),
            (f" {self.label}", "$text-success" if self.label.endswith(_TICK) else "$text-muted"),
        ).stylize(Style.from_meta({"key": self.key}))


class OptionChips(KeyHints):
    """A chip for each option with a letter. Those that were given or declared are ticked."""

    chips: reactive[list[Hint]] = reactive(list, layout=True)

    def show(self, offers: Sequence[Offer], resolution: Resolution) -> None:
        self.chips = [_chip(offer, resolution) for offer in offers if offer.letter]
        self.display = bool(self.chips)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(rows_of(self.chips, width))

    def render(self) -> Content:
        return Content("\n").join(rows_of(self.chips, self.size.width))


def _chip(offer: Offer, resolution: Resolution) -> _Chip:
    given = resolution.is_on(offer.options[0]) and offer.options[0] not in _ALWAYS_GIVEN
    return _Chip(offer.letter, _(offer.label) + (_TICK if given else ""))
