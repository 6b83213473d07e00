"""Asking for the value of one of the resolver's options, or for the numbers that overrule a row."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.commands.command import Offer
from tracker.core.session.resolver.choices import (
    ValueChoice,
    choices_for,
    suggested_text,
    suggestions_for,
    switched_values,
)
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.resolver.rows import WorkRow
from tracker.core.text.explanations import explanations
from tracker.ui.modals.form import Form, option_field
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.target_picker import target_picker


class Chooser:
    """Opens the picker or form for a change, and calls `changed` once the resolver has it.

    With `forced`, the change overrules the rule that forbids it.
    """

    def __init__(
        self, app: App[Any], resolver: Resolver, changed: Callable[[], None], *, forced: bool = False
    ) -> None:
        self.app, self.resolver, self.changed, self.forced = app, resolver, changed, forced
        self.resolution = resolver.resolution
        self.suggestions = suggestions_for(self.resolution)

    def list_offers(self) -> None:
        texts = self.resolver.command.texts
        choices = [
            Choice(
                _(offer.label), partial(self.ask, offer), texts.get(offer.options[0].name, ""), offer.letter
            )
            for offer in self.resolver.offers
        ]
        self.app.push_screen(Picker(_("Options"), choices))

    def switch_or_ask(self, offer: Offer) -> None:
        """Do what the offer's letter does."""
        if values := switched_values(self.resolution, offer):
            self._give(**values)
        else:
            self.ask(offer)

    def ask(self, offer: Offer) -> None:
        if offer.options[0] is options.TARGET and (attacker := self.suggestions.subject):
            overview = self.resolver.session.overview()
            self.app.push_screen(target_picker(overview, attacker, lambda name: self._give(target=name)))
        elif choices := choices_for(self.resolution, offer):
            self.app.push_screen(Picker(_(offer.label), [self._choice(choice) for choice in choices]))
        else:
            self._ask_in_form(offer)

    def overrule(self, row: WorkRow) -> None:
        def submit(form: Form) -> None:
            self.resolver.overrule_row(row, [form.all_values[field.name] for field in fields])
            self.changed()

        if self.resolver.ask_again(row):
            self.changed()
        else:
            texts = zip(row.values, self.resolver.row_texts(row), strict=True)
            fields = [option_field(self.suggestions, value.option, text) for value, text in texts]
            self.app.push_screen(Form(_("Overrule"), fields, submit))

    def _give(self, **texts: str) -> None:
        self.resolver.set_values({options.FORCE.name: "yes", **texts} if self.forced else texts)
        self.changed()

    def _choice(self, choice: ValueChoice) -> Choice:
        choose = partial(self._ask_in_form, choice.ask) if choice.ask else self._give
        return Choice(
            choice.label, partial(choose, **choice.values), choice.detail, "✓" if choice.selected else ""
        )

    def _ask_in_form(self, offer: Offer, /, **also: str) -> None:
        fields = [
            option_field(self.suggestions, option, suggested_text(self.resolution, option))
            for option in offer.options
        ]
        intro = explanations(self.resolution.before.rules).get(offer.topic, "")
        self.app.push_screen(
            Form(_(offer.label), fields, lambda form: self._give(**also, **form.all_values), intro=intro)
        )
