"""Giving any command from the screen: through a form, and through the resolver where dice may fall."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.command import Command, Option, Verb
from tracker.session.resolver.offered import ASKED_FOR, needs_resolver
from tracker.session.resolver.resolver import Resolver
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.resolver import ResolverDialog
from tracker.ui.dialogs.targets import pick_target
from tracker.ui.kit.form import Field, Form


def resolve(clerk: CommandRunner, command: Command, *, rolling: bool = False, corrects: int = 0) -> None:
    """Open the resolver. `rolling` has the tracker roll all that it may without asking."""
    resolver = Resolver(clerk.session, command, rolling=rolling, corrects=corrects)
    if attacker := resolver.attacker_without_target:

        def aim_at(name: str) -> None:
            resolve(clerk, command.but(target=name), rolling=rolling, corrects=corrects)

        pick_target(clerk.stage, clerk.fight, attacker, aim_at)
    else:
        clerk.stage.open(ResolverDialog(clerk, resolver))


def carry_out(clerk: CommandRunner, command: Command, then: Callable[[], None], corrects: int = 0) -> None:
    """`then` follows once the command is saved or in the resolver."""
    if needs_resolver(command.verb):
        resolve(clerk, command, corrects=corrects)
        then()
    else:
        clerk.do(verbs.AMEND(n=corrects, command=command) if corrects else command, then)


class CommandForm(Form):
    """A field for each of `keys`, or else for all that the verb takes. Other `values` go along unseen."""

    def __init__(
        self,
        clerk: CommandRunner,
        verb: Verb,
        values: Mapping[str, str],
        keys: Sequence[Option[Any]] = (),
        *,
        focus: str = "",
        corrects: int = 0,
        intro: str = "",
    ) -> None:
        self.clerk, self.verb, self.corrects = clerk, verb, corrects
        keys = keys or [key for key in (*verb.places, *verb.keys) if key not in (*ASKED_FOR, k.SLIDE, k.FREE)]
        offers = Offers(clerk.fight, clerk.session.library, values.get("name", ""))
        fields = [offers.field(key, values.get(key.name, "")) for key in keys]
        self.unseen = {name: text for name, text in values.items() if name not in {key.name for key in keys}}
        super().__init__(clerk.stage, _(verb.help), fields, focus=focus or _first_empty(fields), intro=intro)

    def command(self) -> Command:
        return Command(self.verb, self.unseen | self.values)

    def accept(self) -> None:
        carry_out(self.clerk, self.command(), self.close, self.corrects)


class ChangeForm(CommandForm):
    """Its command has only what was changed."""

    def command(self) -> Command:
        return Command(self.verb, self.changed)

    def accept(self) -> None:
        if self.changed:
            super().accept()
        else:
            self.close()


class WoundForm(CommandForm):
    """Wounding and healing by hand."""

    def __init__(self, clerk: CommandRunner, name: str, *, healing: bool) -> None:
        intro = _("As in: +5h 2bl 3st 1np 2p (-20) 6die. “all” heals everything.")
        focus = (k.HEALS if healing else k.WOUND).name
        super().__init__(
            clerk, verbs.WOUND, {"name": name}, (k.NAME, k.WOUND, k.HEALS, k.BY), focus=focus, intro=intro
        )
        self.title = _("Wound or heal")

    def command(self) -> Command:
        values = self.values
        wound, cure = values.pop(k.WOUND.name, ""), values.pop(k.HEALS.name, "")
        if bool(wound) == bool(cure):
            raise Invalid(_("Give either a wound or what to heal."))
        shorthand = (wound or cure) + "h" * (wound or cure).isdecimal()  # a bare number is hits
        (k.WOUND if wound else k.HEALS).read(shorthand)  # so that a mistake names no key that the form lacks
        return Command(verbs.WOUND if wound else verbs.HEAL, values | {k.SHORTHAND.name: shorthand})


def _first_empty(fields: Sequence[Field]) -> str:
    return next((each.name for each in fields if not each.value), fields[0].name)
