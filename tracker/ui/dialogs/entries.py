"""Making and changing a combatant outside of any fight."""

from collections.abc import Callable, Iterable, Mapping

from tracker.base.language import _
from tracker.base.shapes import plain, shaped
from tracker.fight import keys as k
from tracker.fight import verbs
from tracker.fight.commands import Command
from tracker.fight.roster import enlisted, merged, with_item
from tracker.fight.sheet_values import sheet_from, written
from tracker.fight.state import Fight, Setup
from tracker.store.entries import Entry, Extras
from tracker.store.library import Library
from tracker.text.words import wound_in_words
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.recruiting import NEW_KEYS
from tracker.ui.dialogs.sheets import SheetEditor
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage

Keep = Callable[[Entry], None]


class EntryEditor:
    """`setup` says which tables there are."""

    def __init__(self, stage: Stage, library: Library, setup: Setup) -> None:
        self.stage, self.library, self.setup = stage, library, setup
        self.shelf = library.tables(setup)

    def _offers(self, entry: Entry | None) -> Offers:
        roster = {one.id: one for one in (enlisted(entry.sheet, 1, ()) if entry else ())}
        fight = Fight(self.setup, self.library.ruleset(""), roster)
        return Offers(fight, self.library, entry.sheet.name if entry else "")

    def create(self, values: Mapping[str, str], keep: Keep) -> None:
        def submit(form: Form) -> None:
            keep(Entry(sheet_from(dict(form.values), self.shelf)))

        offers = self._offers(None)
        fields = [offers.field(key, values.get(key.name, "")) for key in NEW_KEYS]
        intro = _("A name, hits, AT, DB and a weapon are enough.")
        focus = "hits" if values.get("name") else "name"
        self.stage.open(Form(self.stage, _("A new combatant"), fields, submit, focus, intro))

    def edit(self, entry: Entry, keep: Keep, also: Iterable[Choice] = ()) -> None:
        def give(command: Command, then: Callable[[], None] | None) -> None:
            keep(entry._replace(sheet=sheet_from(_changed(entry, command), self.shelf)))
            if then:
                then()

        choices = list(SheetEditor(self.stage, self._offers(entry), entry.sheet, give).choices())
        if entry.sheet.player:
            choices.insert(
                1, Choice(_("Wounds and power points"), lambda: self._rest(entry, keep), carried(entry))
            )
        self.stage.open(Picker(self.stage, entry.sheet.name, [*choices, *also]))

    def _rest(self, entry: Entry, keep: Keep) -> None:
        def submit(form: Form) -> None:
            keep(entry._replace(extras=shaped(form.values | {"count": entry.extras.count}, Extras)))

        values = plain(entry.extras)
        fields = [
            Field("wounds", _("Wounds"), values.get("wounds", "")),
            Field("power_spent", _("Power points spent"), str(values.get("power_spent", ""))),
        ]
        self.stage.open(
            Form(self.stage, entry.sheet.name, fields, submit, intro=_("Empty both after a good rest."))
        )


def _changed(entry: Entry, command: Command) -> dict[str, object]:
    raw = written(entry.sheet)
    if command.verb is verbs.SET:
        return merged(raw, command, k.SHEET)
    field, keys = ("weapons", k.WEAPON_FIELDS) if command.verb is verbs.WEAPON else ("spells", k.SPELL_FIELDS)
    return with_item(raw, field, command, keys)


def carried(entry: Entry) -> str:
    """What it brings along from an earlier fight."""
    wounds, spent = entry.extras.wounds, entry.extras.power_spent
    return ", ".join(
        [f"{_('Wounds')}: {wound_in_words(wounds)}"] * bool(wounds)
        + [_("{n} PP spent", n=spent)] * bool(spent)
    )
