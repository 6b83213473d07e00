"""What the command palette offers: the actions that apply now on the screen behind it."""

from collections.abc import Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tracker.base.language import _
from tracker.base.strings import folded
from tracker.ui.bindings import named_bindings, shown
from tracker.ui.screens.base import BaseScreen


class ActionProvider(Provider):
    async def discover(self) -> Hits:
        for hit in self._actions():
            yield hit

    async def search(self, query: str) -> Hits:
        """Offer those that have all the typed words. One that begins with them comes first."""
        for hit in self._actions():
            label = folded(hit.text or "")
            if all(word in label for word in folded(query).split()):
                yield Hit(1 if label.startswith(folded(query)) else 0.5, hit.display, hit.command, hit.text)

    def _actions(self) -> Iterator[DiscoveryHit]:
        screen = self.screen
        assert isinstance(screen, BaseScreen)
        for name, binding in named_bindings(type(screen)).items():
            if name != "command-palette" and screen.check_action(binding.action, ()):
                keys, label = " ".join(map(shown, screen.keys_by_name[name])), _(binding.tooltip)
                display = Content.assemble((f"{keys:<10} ", "bold $accent"), label)
                yield DiscoveryHit(display, partial(self.app.run_action, binding.action, screen), label)
