"""What importing adds to the library, the tables and the dialog that adds combatants."""

from typing import TYPE_CHECKING

from tracker.core.base.language import N_, _
from tracker.ui.bindings import bind
from tracker.ui.modals.choices import Choice
from tracker.ui.parts import RecruiterPart, ScreenPart, TablesPart, TableTask

if TYPE_CHECKING:
    from tracker.ui.library.screen import LibraryScreen  # noqa: F401
    from tracker.ui.library.table_view import TableView  # noqa: F401


class OnLibrary(ScreenPart["LibraryScreen"]):
    BINDINGS = (
        bind(
            "import-spreadsheet",
            "i",
            N_("Import a file or a line; or paste rows here"),
            footer=N_("Import"),
            group=N_("Add combatants"),
            before="forget",
        ),
    )

    def action_import_spreadsheet(self) -> None:
        from tracker.features.importing.ui.combatant_import import ask_source

        ask_source(self.app, self.screen.show_named)

    def on_paste(self, text: str) -> None:
        """Import rows that were copied from a spreadsheet, or lines from a module."""
        from tracker.features.importing.ui.combatant_import import CombatantImportScreen

        self.app.push_screen(CombatantImportScreen(text, self.screen.show_named))


class OnTables(TablesPart):
    def tasks(self) -> list[TableTask]:
        from tracker.features.importing.ui.table_files import ask_blank, ask_import

        return [
            TableTask(
                _("Import…"),
                _("files or a folder"),
                _(
                    "Read your own attack and critical tables from a file or a folder. "
                    "A fight then uses them in place of the built-in ones."
                ),
                lambda: ask_import(self.app, self.screen.library, self.screen.reload),
            ),
            TableTask(
                _("Blank grid…"),
                _("for a spreadsheet"),
                _("Write an empty table to a file. Fill it in with a spreadsheet, and then import it."),
                lambda: ask_blank(self.app),
            ),
        ]


class OnTableView(ScreenPart["TableView"]):
    BINDINGS = (bind("export", "x", N_("Export the table"), footer=N_("Export")),)

    def action_export(self) -> None:
        from tracker.features.importing.ui.table_files import ask_export

        ask_export(self.app, self.screen.grid.table)


class OnRecruiter(RecruiterPart):
    """Reads a line such as `Orc, 60 hits, AT 9(15), scimitar 55`."""

    def choices(self, text: str) -> list[Choice]:
        from tracker.features.importing.combatants.combatant_line import is_combatant_line
        from tracker.features.importing.ui.line_import import line_choices

        return line_choices(self.screen, text) if is_combatant_line(text) else []
