"""Giving any command from the screen: through a form, and through the resolver where dice may fall."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options as known
from tracker.core.commands import verbs
from tracker.core.commands.command import Command, Option, Verb
from tracker.core.library.suggestions import Suggestions
from tracker.core.session.resolver.offers import may_roll
from tracker.core.session.resolver.resolver import Resolver
from tracker.ui.modals.form import Form, option_field
from tracker.ui.resolver.modal import show_resolver
from tracker.ui.runner import CommandRunner

_WITHOUT_A_FIELD = (known.FORCE, known.SLIDE, known.FREE)


class CommandForm(Form):
    """A field for each of `options`, or else for all that the verb takes. Other `values` go along unseen.

    `corrects` is the number of an earlier record that the command edits.
    """

    def __init__(
        self,
        runner: CommandRunner,
        verb: Verb,
        values: Mapping[str, str],
        options: Sequence[Option[Any]] = (),
        *,
        focus: str = "",
        corrects: int = 0,
        intro: str = "",
        title: str = "",
    ) -> None:
        options = options or [
            option
            for option in (*verb.arguments, *verb.options)
            if not option.answers and option not in _WITHOUT_A_FIELD
        ]
        session, names = runner.session, [option.name for option in options]
        suggestions = Suggestions(
            session.fight, session.library, values.get(known.NAME.name, ""), values.get(known.SPELL.name, "")
        )
        super().__init__(
            title or _(verb.help),
            [option_field(suggestions, option, values.get(option.name, "")) for option in options],
            lambda _form: self.carry_out(),
            focus=focus or next((name for name in names if not values.get(name)), names[0]),
            intro=intro,
            closes=False,
        )
        self.runner, self.verb, self.corrects = runner, verb, corrects
        self.unseen = {name: text for name, text in values.items() if name not in names}

    def command(self) -> Command:
        return Command(self.verb, self.unseen | self.values)

    def carry_out(self) -> None:
        """Give the command. The form stays open until that is saved or in the resolver."""
        command = self.command()
        if may_roll(command):
            resolver = Resolver(self.runner.session, command, corrects=self.corrects)
            self.close()
            show_resolver(self.runner, resolver)
        elif self.corrects:
            self.runner.do(verbs.AMEND(n=self.corrects, command=command), self.close)
        else:
            self.runner.do(command, self.close)


class ChangeForm(CommandForm):
    """A form whose command has only the values that were changed."""

    def command(self) -> Command:
        return Command(self.verb, self.changed)

    def carry_out(self) -> None:
        if self.changed:
            super().carry_out()
        else:
            self.close()


class WoundForm(CommandForm):
    """Wounding and healing by hand."""

    def __init__(self, runner: CommandRunner, name: str, *, healing: bool) -> None:
        super().__init__(
            runner,
            verbs.WOUND,
            {known.NAME.name: name},
            (known.NAME, known.INFLICTS, known.HEALS, known.BY),
            focus=(known.HEALS if healing else known.INFLICTS).name,
            intro=_("As in: +5h 2bl 3st 1np 2p (-20) 6die, or 3d10. “all” heals everything."),
            title=_("Wound or heal"),
        )

    def command(self) -> Command:
        values = dict(self.values)
        wound, cure = values.pop(known.INFLICTS.name, ""), values.pop(known.HEALS.name, "")
        if bool(wound) == bool(cure):
            raise Invalid(_("Give either a wound or what to heal."))
        shorthand = wound or cure
        # Reading it here makes a mistake name the form's own field.
        (known.INFLICTS if wound else known.HEALS).read(shorthand)
        return Command(verbs.WOUND if wound else verbs.HEAL, values | {known.SHORTHAND.name: shorthand})
