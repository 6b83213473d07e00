"""What the command palette offers: the actions that apply now on the screen behind it."""

from collections.abc import Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.ui.bindings import named_bindings, shown
from tracker.ui.screen import BaseScreen


class ActionProvider(Provider):
    async def discover(self) -> Hits:
        for hit in self._actions():
            yield hit

    async def search(self, query: str) -> Hits:
        """Offer those that have all the typed words. One that begins with them comes first."""
        query = folded(query)
        hits = [
            hit for hit in self._actions() if all(word in folded(hit.text or "") for word in query.split())
        ]
        for hit in hits:
            yield Hit(
                1 if folded(hit.text or "").startswith(query) else 0.5, hit.display, hit.command, hit.text
            )
        if not hits:  # the palette's own words for this are always English
            yield Hit(0, Content.styled(_("Nothing fits."), "$text-muted"), lambda: None, query)

    def _actions(self) -> Iterator[DiscoveryHit]:
        screen = self.screen
        assert isinstance(screen, BaseScreen)
        for name, binding in named_bindings(type(screen)).items():
            if name != "command-palette" and screen.check_action(binding.action, ()):
                keys, label = " ".join(map(shown, screen.keys_by_name[name])), _(binding.tooltip)
                display = Content.assemble((f"{keys:<10} ", "bold $accent"), (label, "not bold"))
                yield DiscoveryHit(display, partial(self.app.run_action, binding.action, screen), label)
