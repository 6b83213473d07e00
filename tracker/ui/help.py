"""The help and the command palette, which are both made from a screen's bindings."""

from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import wrap
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from tracker.core.base.language import N_, _
from tracker.core.base.strings import folded
from tracker.ui.bindings import GENERAL, bind, shown
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.widgets.key_hints import Hint

if TYPE_CHECKING:
    from tracker.ui.screen import BaseScreen

_TWO_COLUMNS_FROM = 100


class KeyGroup(NamedTuple):
    heading: str
    keys: list[tuple[str, str]]


class KeyTable(Widget):
    """Keys and what they do, under a heading for each group."""

    def __init__(self, groups: list[KeyGroup]) -> None:
        super().__init__()
        self._groups = groups

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._lines(width)))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> Iterator[Content]:
        indent = max(cell_len(keys) for group in self._groups for keys, _words in group.keys) + 2
        for group in self._groups:
            if group is not self._groups[0]:
                yield Content()
            rule = "─" * (width - cell_len(group.heading) - 1)
            yield Content.assemble((group.heading, "bold $primary"), " ", (rule, "$text-disabled"))
            for keys, words in group.keys:
                for row, line in enumerate(wrap(words, max(1, width - indent))):
                    yield Content.assemble((("" if row else keys).ljust(indent), "bold $accent"), line)


class HelpModal(BaseModal):
    """Lists all keys of a screen in groups, or only the few that `first` names, with a key for the rest."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("all-keys", "? tab", N_("All keys"), footer=N_("All keys")),
    ]

    def __init__(self, subject: "BaseScreen", first: Sequence[str] = ()) -> None:
        super().__init__()
        self._subject, self._first = subject, first
        self.set_class(bool(first), "-first")

    def compose(self) -> ComposeResult:
        if self._first:
            keys = [_key_row(self._subject, name) for name in self._first]
            columns, remarks = [[KeyGroup(_("These play an evening"), keys)]], []
        else:
            groups, remarks = _groups_of(self._subject), self._subject.help_remarks()
            columns = _halves(groups) if self.app.size.width >= _TWO_COLUMNS_FROM else [groups]
        with Dialog(_("Keys")), VerticalScroll():
            yield HorizontalGroup(*(VerticalGroup(KeyTable(column)) for column in columns if column))
            for remark in remarks:
                yield Static(Content(remark), classes="remark")

    def hints(self) -> list[Hint]:
        return super().hints() if self._first else [Hint("up", _("Scroll")), *super().hints()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._first) if action == "all_keys" else super().check_action(action, parameters)

    def action_all_keys(self) -> None:
        self.close()
        self.app.push_screen(HelpModal(self._subject))


def _key_row(screen: "BaseScreen", name: str) -> tuple[str, str]:
    return " ".join(map(shown, screen.keys_by_name[name])), _(screen.bindings_by_name[name].tooltip)


def _groups_of(screen: "BaseScreen") -> list[KeyGroup]:
    """Return the screen's keys, including those that do not apply just now. The general ones come last."""
    groups: dict[str, KeyGroup] = {}
    for name, binding in screen.bindings_by_name.items():
        if screen.keys_by_name[name] and not (name == "start-screen" and screen.overroll.guest):
            heading = binding.group.description if binding.group else GENERAL
            group = groups.setdefault(heading, KeyGroup(_(heading), []))
            group.keys.append(_key_row(screen, name))
    return [groups[heading] for heading in sorted(groups, key=lambda heading: heading == GENERAL)]


def _halves(groups: list[KeyGroup]) -> list[list[KeyGroup]]:
    """Split the groups where the two columns come closest in length."""

    def longer_column(split: int) -> int:
        return max(sum(len(group.keys) + 2 for group in half) for half in (groups[:split], groups[split:]))

    split = min(range(len(groups), 0, -1), key=longer_column)
    return [groups[:split], groups[split:]]


class ActionProvider(Provider):
    """Gives the command palette the actions that apply now on the screen behind it."""

    async def discover(self) -> Hits:
        for hit in self._actions():
            yield hit

    async def search(self, query: str) -> Hits:
        """Offer the actions whose text has all the typed words. Those that begin with them come first."""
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
        screen = cast("BaseScreen", self.screen)
        for name, binding in screen.bindings_by_name.items():
            if name != "command-palette" and screen.check_action(binding.action, ()):
                keys, label = _key_row(screen, name)
                display = Content.assemble((f"{keys:<10} ", "bold $accent"), (label, "not bold"))
                yield DiscoveryHit(display, partial(self.app.run_action, binding.action, screen), label)
