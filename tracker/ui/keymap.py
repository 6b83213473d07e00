"""The names by which a user's settings give keys to actions. This module does not import Textual."""

ACTION_NAMES = frozenset(
    """
    add amend archive attack attacks back backward beginning bestiary book-mode carry-over cast check
    choose-action command-bar command-palette conflict copy declare delay details dice down edit
    edit-encounter effect end-fight end-round end-step ending fewer fight fight-settings find flee
    forget forward go-to hazard heading heal help import-spreadsheet initiative jump-to-record
    less-parry let-pass let-play mark morale more more-parry move new-character new-creature
    new-encounter next-highlight next-pane next-round next-thing note open own-ruleset parry
    previous-highlight previous-pane previous-round quit read-record ready redo remove rename report
    resist resume review save search set-values settings show-archive show-undone sort start-screen
    statistics tables tally target undo up void volley what-if wound
    """.split()  # noqa: SIM905
)
