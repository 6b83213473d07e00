"""The keys that take a mistake back or put it right."""

from functools import partial

from tracker.core.base.language import N_, _
from tracker.core.commands import options, verbs
from tracker.core.session.confirmations import command_to_edit
from tracker.core.session.resolver.offers import needs_resolver
from tracker.ui.bindings import bind
from tracker.ui.board.command_form import CommandForm
from tracker.ui.parts import GameMasterPart
from tracker.ui.resolver.modal import resolve

_mistakes = partial(bind, group=N_("Mistakes"))


class CorrectionKeys(GameMasterPart):
    BINDINGS = (
        _mistakes("undo", "u", N_("Undo"), footer=N_("Undo")),
        _mistakes("redo", "r", N_("Redo")),
        _mistakes("amend", "E", N_("In the log: edit the chosen entry"), footer=N_("Edit")),
        _mistakes("void", "V", N_("In the log: void the chosen record"), footer=N_("Void")),
    )

    def applies(self, action: str) -> bool:
        return self.screen.in_log or action in ("undo", "redo")

    def action_undo(self) -> None:
        self.screen.runner.undo()

    def action_redo(self) -> None:
        self.screen.runner.do(verbs.REDO())

    def action_amend(self) -> None:
        """Open the command of the chosen record again, with its dice."""
        runner, n = self.screen.runner, self.screen.chosen_record
        command = command_to_edit(runner.session, n)
        if needs_resolver(command.verb):
            resolve(runner, command, corrects=n)
        else:
            self.app.push_screen(CommandForm(runner, command.verb, command.texts, corrects=n))

    def action_void(self) -> None:
        intro = _("Enter voids all of it. A name voids only what it did to or through that one.")
        values, fields = {"n": str(self.screen.chosen_record)}, (options.RECORD, options.ONLY)
        self.app.push_screen(CommandForm(self.screen.runner, verbs.VOID, values, fields, intro=intro))
