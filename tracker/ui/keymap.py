"""The names by which a user's settings give keys to actions. This module does not import Textual."""

from collections.abc import Mapping

ACTION_NAMES = frozenset(
    """
    add amend archive attack attacks back backward beginning bestiary book-mode campaigns carry-over cast
    check choose-action command-bar command-palette conflict copy declare delay details dice down edit
    edit-encounter effect end-fight end-round end-step ending fewer fight fight-settings find flee
    forget forward go-to hazard heading heal help import-spreadsheet initiative jump-to-record
    less-parry let-pass let-play mark morale more more-parry move new-character new-creature
    new-encounter next-highlight next-pane next-round next-thing note open own-ruleset parry
    previous-highlight previous-pane previous-round quit read-record ready redo remove rename report
    resist resume review save search set-values settings show-archive show-undone sort start-screen
    statistics tables tally target undo up void volley what-if wound
    curtain confirm-others fate-dead fate-dies fate-out fate-prone fate-right
    intent reinforce surprise tactics forecast how-many
    bandage book days journal party rest scale award host
    answer as-party import-all read-again remarks shield-in-db
    """.split()  # noqa: SIM905
)


def keys_in(text: str) -> list[str]:
    """Split a setting into its keys. Spaces or commas are between them, and a lone comma is a key itself."""
    return [key for word in text.split() for key in list(filter(None, word.split(","))) or [","]]


def with_own_keys(defaults: Mapping[str, list[str]], own_keys: Mapping[str, str]) -> dict[str, list[str]]:
    """Return the keys of one screen's actions. A key that the user has given away loses its default use."""
    own = {name: keys_in(text) for name, text in own_keys.items() if name in defaults}
    taken = {key for keys in own.values() for key in keys}
    return {name: [key for key in keys if key not in taken] for name, keys in defaults.items()} | own
