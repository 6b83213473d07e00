"""The party between fights."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.errors import FileFault, Illegal, Refusal
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable, slug
from tracker.core.commands.command import Verb
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.bestiary import LibraryEntry
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.entry_edits import EntryEditing
from tracker.core.library.library import Library
from tracker.core.rules.rest import needs_treatment
from tracker.features.campaign import chronicle, verbs
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.journal.members import Member
from tracker.features.campaign.party import Party
from tracker.features.campaign.ui.character_screen import way_to_next_level
from tracker.features.campaign.ui.level_form import LevelForm
from tracker.features.campaign.ui.party_form import PartyForm
from tracker.features.campaign.words import (
    entry_sentence,
    journal_line,
    level_sentences,
    party_table,
    points,
    supplies_line,
    wound_lines,
)
from tracker.ui.bindings import BACK, bind
from tracker.ui.library.entry_editor import EntryEditor
from tracker.ui.listing import Column, ListingScreen, ListRow
from tracker.ui.modals.form import Field
from tracker.ui.modals.report_form import ReportForm, chosen_value
from tracker.ui.modals.text import TextModal
from tracker.ui.widgets.gauges import hits_bar

_PARTY, _CHOSEN, _JOURNAL = N_("Party"), N_("The chosen one"), N_("Journal")
_BAR = 10
_SECONDS_BETWEEN_LOOKS = 1
_WIDTHS = (0, 8, 6, 5, 10, 7, 0)  # of the columns of the party's table
_NEED_A_MEMBER = ("rest", "award", "heal", "cast", "days", "edit", "use", "give", "restock")


class PartyScreen(ListingScreen[str]):
    """Lists the party's members, to rest, heal and reward them. A row's subject is a member's `who`."""

    FOOTER_ROWS = 2
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("level", "l", N_("Enter the values of a new level"), footer=N_("Level"), group=_CHOSEN),
        bind(
            "suggested-days",
            "D",
            N_("Give every wound the suggested days"),
            footer=N_("Accept days"),
            group=_PARTY,
        ),
        bind("rest", "r", N_("Rest for hours or days"), footer=N_("Rest"), group=_PARTY),
        bind("heal", "h", N_("Heal"), footer=N_("Heal"), group=_CHOSEN),
        bind("cast", "c", N_("Cast a healing spell"), footer=N_("Spell"), group=_CHOSEN),
        bind("use", "i", N_("Use a herb or another item"), footer=N_("Item"), group=_CHOSEN),
        bind("award", "a", N_("Award experience"), footer=N_("Award"), group=_PARTY),
        bind("undo", "u", N_("Undo"), footer=N_("Undo"), group=_JOURNAL),
        bind("redo", "U", N_("Redo"), group=_JOURNAL),
        bind(
            "days", "d", N_("Give a wound the days that it takes to heal"), footer=N_("Days"), group=_CHOSEN
        ),
        bind("give", "g", N_("Give items or shots to another"), footer=N_("Give"), group=_CHOSEN),
        bind(
            "restock",
            "s",
            N_("Restock items or shots, or replace a broken weapon"),
            footer=N_("Restock"),
            group=_CHOSEN,
        ),
        bind("edit", "enter", N_("Change the chosen one"), footer=N_("Change"), group=_CHOSEN),
        bind("journal", "j", N_("Read the journal"), footer=N_("Journal"), group=_JOURNAL),
        bind("report", "x", N_("Write the campaign's chronicle"), footer=N_("Chronicle"), group=_JOURNAL),
        BACK,
    ]

    def __init__(self, library: Library) -> None:
        self._members: dict[str, Member] = {}
        super().__init__()
        self._party = Party(library)
        self._last = Content()

    def on_mount(self) -> None:
        self.top_bar.show(_("Between fights"))
        self.listing.border_title = Content(_(_PARTY))
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._follow_the_files)
        with self.overroll.reporting():
            self._read()
            for member in reversed(self._members.values()):
                if needs_treatment(member.combatant.wounds):
                    self.select(member.who)
            self._party.library.bestiary.check_party()

    def on_resize(self) -> None:
        self._show()

    # Showing the party

    def _follow_the_files(self) -> None:
        """Show what an editor or another terminal has changed. The next action reports any mistakes."""
        with suppress(Refusal):
            if self.is_active and self._party.members() != list(self._members.values()):
                self._read()

    def _read(self) -> None:
        self._members = {member.who: member for member in self._party.members()}
        try:
            done = self._party.journal().done
            self._last = Content(journal_line(done[-1]) if done else "")
        except FileFault as fault:
            self._last = Content.styled(printable(fault.mistakes[0]), "$text-error")
        self._show()

    def _show(self) -> None:
        rows = party_table(list(self._members.values())).rows
        self.set_rows(
            [
                ListRow("", self._cells(member, row), who)
                for (who, member), row in zip(self._members.items(), rows, strict=True)
            ]
        )

    @property
    def _has_bars(self) -> bool:
        return self.app.size.width >= 110

    def columns(self) -> Sequence[Column]:
        columns = [
            Column(
                label, max(width, len(label)) if width else 0, right=bool(width), share=2 if place == 0 else 3
            )
            for place, (label, width) in enumerate(zip(party_table([]).head, _WIDTHS, strict=True))
        ]
        bar = [Column("", _BAR)] if self._has_bars else []
        return [columns[0], *bar, *columns[1:6], *bar, columns[6]]

    def _cells(self, member: Member, row: list[str]) -> list[Content | str]:
        name, hits, power, level, experience, to_go, states = row
        wounds, whole = member.combatant.wounds, member.sheet.hits
        bars = (
            [hits_bar(member.combatant.hits_left, whole, _BAR), way_to_next_level(member, _BAR)]
            if self._has_bars
            else []
        )
        return [
            Content.styled(name, "bold"),
            *bars[:1],
            hits,
            power,
            Content.styled(level, "bold $text-success" if member.level_earned > member.sheet.level else ""),
            experience,
            Content.styled(to_go, "$text-muted"),
            *bars[1:],
            Content.styled(
                states, "$text-error" if needs_treatment(wounds) or wounds.dead else "$text-warning"
            ),
        ]

    def heading(self, section: str) -> Sequence[Content | str]:
        return []

    def empty_text(self) -> str:
        return _("The party has no members yet.")

    def preview_title(self, subject: str) -> str:
        return self._members[subject].name

    def preview(self, subject: str) -> Content:
        member = self._members[subject]
        ahead = _(
            "Level {level} begins at {points}.",
            level=member.level_earned + 1,
            points=points(member.next_level_at),
        )
        lines = [Content.assemble(way_to_next_level(member, 2 * _BAR), "  ", ahead)]
        if member.level_earned > member.sheet.level:
            due = _(
                "Level {level} is reached. Enter the new values with {key}.",
                level=member.level_earned,
                key=self.key_for("level"),
            )
            lines.append(Content.styled(due, "$text-success"))
        if any(one.suggested_days for one in self._members.values()):
            offer = _("{key} gives every wound the suggested days.", key=self.key_for("suggested-days"))
            lines.append(Content.styled(offer, "$text-warning"))
        wounds = [Content(line) for line in wound_lines(member)] or [
            Content.styled(_("unhurt"), "$text-muted")
        ]
        if supplies := supplies_line(member):
            lines.append(Content.assemble((f"{_('Supplies')}: ", "bold"), supplies))
        for other in (other for other in self._members.values() if other is not member):
            if facts := " · ".join(filter(None, [*wound_lines(other), supplies_line(other)])):
                wounds += [Content.styled(f"\n{other.name}", "bold $text-muted")]
                wounds += [Content.styled(facts, "$text-muted")]
        return Content("\n").join([*lines, *wounds])

    def status(self) -> Content:
        return self._last

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "level":
            return self.chosen in self._members and self._member.level_earned > self._member.sheet.level
        if action == "suggested_days":
            return any(member.suggested_days for member in self._members.values())
        return (
            self.chosen is not None if action in _NEED_A_MEMBER else super().check_action(action, parameters)
        )

    # Changing it

    @property
    def _member(self) -> Member:
        assert self.chosen is not None
        return self._members[self.chosen]

    def _tell(self, entry: Entry) -> None:
        self._read()
        if news := level_sentences(entry):
            self.overroll.say(" ".join(news))

    def _ask(self, verb: Verb, member: Member | None = None) -> None:
        self.app.push_screen(PartyForm(self._party, verb, member, self._tell))

    def action_rest(self) -> None:
        self._ask(verbs.REST)

    def action_heal(self) -> None:
        self._ask(verbs.HEAL, self._member)

    def action_cast(self) -> None:
        self._ask(verbs.CAST, self._member)

    def action_use(self) -> None:
        self._ask(verbs.USE, self._member)

    def action_give(self) -> None:
        self._ask(verbs.GIVE, self._member)

    def action_restock(self) -> None:
        self._ask(verbs.RESTOCK, self._member)

    def action_days(self) -> None:
        self._ask(verbs.GIVE_DAYS, self._member)

    def action_suggested_days(self) -> None:
        self._tell(self._party.apply(verbs.GIVE_DAYS(name=verbs.EVERYONE)))

    def action_level(self) -> None:
        if stored := self._stored():
            self.app.push_screen(
                LevelForm(self._party.library, stored, self._member.level_earned, self._read)
            )

    def action_award(self) -> None:
        self._ask(verbs.AWARD)

    def action_undo(self, force: bool = False) -> None:
        try:
            undone = self._party.undo(force=force)
        except Illegal as refusal:
            self.overroll.refuse(refusal, partial(self.action_undo, True))
        else:
            self._read()
            self.overroll.say(_("Undone: {what}", what=entry_sentence(undone)))

    def action_redo(self, force: bool = False) -> None:
        try:
            self._tell(self._party.redo(force=force))
        except Illegal as refusal:
            self.overroll.refuse(refusal, partial(self.action_redo, True))

    def action_edit(self) -> None:
        def keep(entry: CombatantEntry) -> None:
            library.keep(entry, Setup(), stored)
            self._read()

        library = self._party.library
        if stored := self._stored():
            EntryEditor(self.app, EntryEditing(library, Setup())).edit(stored.entry, keep)

    def _stored(self) -> LibraryEntry | None:
        """Return the chosen member as its file has it. If it is no longer there, show the party anew."""
        party, name = self._party.library.bestiary.party(), self._member.name
        if not (stored := next((stored for stored in party if stored.name == name), None)):
            self._read()
        return stored

    def action_journal(self) -> None:
        lines = [journal_line(entry) for entry in reversed(self._party.journal().in_force)]
        self.app.push_screen(TextModal(_(_JOURNAL), lines or [_("The journal is empty.")]))

    def action_report(self) -> None:
        self.app.push_screen(chronicle_form(self._party.library))

    def action_back(self) -> None:
        self.action_start_screen()


def chronicle_form(library: Library) -> ReportForm:
    readers = {"gm": _("the GM (with secrets)"), "table": _("all players")}
    reader = Field("reader", _("For whom"), "gm", readers, fixed=True)

    def document(file_format: str) -> bytes:
        return chronicle.written_chronicle(library, file_format, for_players=chosen_value(reader) == "table")

    return ReportForm(
        library,
        slug(_("Chronicle")),
        document,
        reader,
        title=_("Write the chronicle"),
        formats=chronicle.FORMATS,
    )
