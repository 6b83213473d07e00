"""Asking for the value of one of the resolver's options, or for the number that overrules a row."""

from collections.abc import Callable
from functools import partial

from tracker.base.language import _
from tracker.commands import options as k
from tracker.session.resolver.choices import ValueChoice, choices_for, suggested_text, switched_values
from tracker.session.resolver.offered import Offer
from tracker.session.resolver.resolver import Resolver
from tracker.session.resolver.rows import Row
from tracker.text.explanations import explanations
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.targets import pick_target
from tracker.ui.kit.form import Form
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage


class Chooser:
    """`changed` is called after each change, and `also` goes along with it."""

    def __init__(self, stage: Stage, resolver: Resolver, changed: Callable[[], None], **also: str) -> None:
        self.stage, self.resolver, self.changed, self.also = stage, resolver, changed, also
        self.resolution, self.fight = resolver.resolution, resolver.resolution.before
        self.offers = Offers(self.fight, resolver.session.library, resolver.command.texts.get("name", ""))

    def give(self, **texts: str) -> None:
        self.resolver.set_values(self.also | texts)
        self.changed()

    def option(self, offer: Offer, *, by_letter: bool = False) -> None:
        if by_letter and (values := switched_values(self.resolution, offer)):
            self.give(**values)
        elif offer.options[0] is k.TARGET and self.offers.subject:
            pick_target(self.stage, self.fight, self.offers.subject, lambda name: self.give(target=name))
        elif choices := choices_for(self.resolution, offer):
            self.stage.open(Picker(self.stage, _(offer.label), [*map(self._choice, choices)]))
        else:
            self._form(offer)

    def _choice(self, choice: ValueChoice) -> Choice:
        choose = partial(self._form, choice.ask) if choice.ask else self.give
        return Choice(choice.label, partial(choose, **choice.values), choice.detail, "✓" * choice.selected)

    def _form(self, offer: Offer, /, **also: str) -> None:
        def submit(form: Form) -> None:
            self.give(**also, **{each.name: each.value for each in form.fields})

        fields = [self.offers.field(key, suggested_text(self.resolution, key)) for key in offer.options]
        intro = explanations(self.fight.rules).get(offer.topic, "")
        self.stage.open(Form(self.stage, _(offer.label), fields, submit, intro=intro))

    def overrule(self, row: Row) -> None:
        def submit(form: Form) -> None:
            self.resolver.overrule_row(row, [field.value for field in form.fields])
            self.changed()

        if self.resolver.ask_again(row):
            self.changed()
        else:
            texts = zip(row.values, self.resolver.row_texts(row), strict=True)
            fields = [self.offers.field(value.option, text) for value, text in texts]
            self.stage.open(Form(self.stage, _("Overrule"), fields, submit))
