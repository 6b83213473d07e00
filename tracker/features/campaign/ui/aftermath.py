"""What follows the last blow: treating the wounded, the experience line by line, and booking it all."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.errors import Refusal
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.commands import verbs
from tracker.core.experience.points import ExperienceLine, experience_lines, points_of
from tracker.core.rules.wounds import Wound
from tracker.core.text.experience import describe, line_sum
from tracker.core.text.words import term
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.ui.party_screen import PartyScreen
from tracker.features.campaign.untreated import danger, patients, treatment
from tracker.features.campaign.words import level_sentences, points
from tracker.ui.bindings import bind
from tracker.ui.board.command_form import CommandForm, WoundForm
from tracker.ui.listing import Column, ListingScreen, ListRow
from tracker.ui.modals.form import Field, prompt
from tracker.ui.runner import CommandRunner

_TREATING, _EXPERIENCE = N_("Bleeding or dying"), N_("Experience")
_POINTS = 8  # the width of their column


class Subject(NamedTuple):
    """A combatant's id, with the key of one of its lines. A patient's row has no key."""

    who: str
    key: str | None = None


class AftermathScreen(ListingScreen[Subject]):
    """Lists the wounded and the experience. Each change is a command of the fight, so undo takes it back."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("book", "b", N_("Book the experience, the wounds and the power points"), footer=N_("Book")),
        bind("bandage", "t", N_("Stop everyone's bleeding"), footer=N_("Bandage all"), group=_TREATING),
        bind("heal", "h", N_("Heal"), footer=N_("Heal"), group=_TREATING),
        bind("edit", "enter", N_("Change the chosen line"), footer=N_("Change"), group=_EXPERIENCE),
        bind("award", "a", N_("Award experience"), footer=N_("Award"), group=_EXPERIENCE),
        bind("scale", "s", N_("Scale all experience"), footer=N_("Scale"), group=_EXPERIENCE),
        bind("undo", "u", N_("Undo"), footer=N_("Undo")),
        bind("redo", "r", N_("Redo")),
        bind("back", "escape", N_("Go back to the fight"), footer=N_("Back")),
    ]

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__()
        self._runner, self.session = runner, runner.session
        self._lines: dict[Subject, ExperienceLine] = {}
        self._headings: dict[str, Sequence[Content | str]] = {}
        self._state, self._summary = Content(), Content()
        self._remarks: list[str] = []
        self._is_example = self.session.save.opening.demo
        self._has_ended = self.session.fight.ended

    def on_mount(self) -> None:
        self.top_bar.show(printable(self.session.fight.setup.title), [_("Aftermath")])
        self.show_changes()
        if self._remarks:
            self.overroll.say("\n".join(self._remarks))

    # Showing it

    def fight_changed(self) -> None:
        if self.is_mounted:
            self.show_changes()

    def show_changes(self) -> None:
        fight = self.session.fight
        if self._has_ended and not fight.ended and self.is_active:  # its end has been undone
            self.dismiss()
            return
        earned = experience_lines(self.session.history)
        self._lines = {Subject(who, line.key): line for who in earned for line in earned[who]}
        self._headings = {_TREATING: [Content.styled(_(_TREATING), "bold $text-error")]}
        totals = self._read_booking()
        self._summary = Content("\n\n").join(
            Content.assemble((fight[who].name, "bold"), f"\n{points(points_of(lines))} ", totals.get(who, ""))
            for who, lines in earned.items()
        )
        rows = [
            ListRow(_TREATING, [f"{patient.name}: {danger(patient.wounds)}"], Subject(patient.id))
            for patient in patients(fight)
        ]
        for who, lines in earned.items():
            fate = f" ({term(fight[who].health)})" if fight[who].health != "conscious" else ""
            name = Content.assemble((fight[who].name, "bold $text-primary"), (fate, "$text-muted"))
            self._headings[who] = [
                name,
                totals.get(who, ""),
                Content.styled(f"{points(points_of(lines)):>{_POINTS}}", "bold"),
            ]
            rows += [ListRow(who, _cells(line), Subject(who, line.key), fight[who].name) for line in lines]
            if not lines:
                rows.append(
                    ListRow(who, [Content.styled(_("Nothing earned"), "$text-muted")], Subject(who, ""))
                )
        self.set_rows(rows)

    def _read_booking(self) -> dict[str, Content]:
        """Note whether the fight is booked, and return each character's total with it."""
        try:
            booked = Booking(self.session).preview()
        except Refusal as refusal:
            style = "$text-muted" if self._is_example else "$text-error"
            self._state = Content.styled(printable(refusal.mistakes[0]), style)
            return {}
        self._remarks = booked.remarks if booked.is_new else []
        waiting = _("Not booked yet. {key} gives all this to the party.", key=self.key_for("book"))
        self._state = (
            Content.styled(waiting, "$text-warning") if booked.is_new else Content(_("This is booked."))
        )
        return {
            change.combatant: Content.assemble(
                (f"→ {points(change.after.experience)}", "$text-muted"),
                (f" {_('Level')} {change.new_level}!" if change.new_level else "", "bold $text-success"),
            )
            for change in booked.entry.changes
        }

    def columns(self) -> Sequence[Column]:
        return [Column(_("For")), Column(_("Sum"), 22), Column(_("Points"), _POINTS, right=True)]

    def heading(self, section: str) -> Sequence[Content | str]:
        return self._headings[section]

    def preview_title(self, subject: Subject) -> str:
        return _(_EXPERIENCE)

    def preview(self, subject: Subject) -> Content:
        return self._summary

    def status(self) -> Content:
        return self._state

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "bandage":
            return any(patient.wounds.bleed for patient in patients(self.session.fight))
        if action == "book":
            return not self._is_example
        if action == "edit":  # an enter too many from the fight must not treat anyone
            return self.chosen is not None and self.chosen.key is not None
        return (
            self.chosen is not None
            if action in ("heal", "award")
            else super().check_action(action, parameters)
        )

    # Treating

    @property
    def _chosen_name(self) -> str:
        assert self.chosen
        return self.session.fight[self.chosen.who].name

    def action_bandage(self) -> None:
        bleeding = [patient for patient in patients(self.session.fight) if patient.wounds.bleed]
        cure = Wound(bleed=treatment(*bleeding).bleed)
        self._runner.do(verbs.HEAL(name=",".join(patient.name for patient in bleeding), shorthand=cure))

    def action_heal(self) -> None:
        assert self.chosen
        form = WoundForm(self._runner, self._chosen_name, healing=True)
        if cure := treatment(self.session.fight[self.chosen.who]):
            next(field for field in form.fields if field.name == "heal").text = str(cure)
        self.app.push_screen(form)

    # Experience

    def action_edit(self) -> None:
        assert self.chosen
        if not (line := self._lines.get(self.chosen)):
            self.action_award()
        elif line.kind == "scale":
            self.action_scale()
        else:
            name = self._chosen_name
            field = Field("points", _("Points"), str(line.points), default=str(line.worked_out))

            def change(text: str) -> None:
                if (typed := text or str(line.worked_out)) != str(line.points):
                    self._runner.do(verbs.AWARD(name=name, points=typed, line=line.key))

            self.app.push_screen(prompt(f"{name}: {describe(line)}", field, change))

    def action_award(self) -> None:
        self.app.push_screen(
            CommandForm(self._runner, verbs.AWARD, {"name": self._chosen_name}, verbs.AWARD.arguments)
        )

    def action_scale(self) -> None:
        def scale(percent: str) -> None:
            if (typed := percent.removesuffix("%").strip() or "100") != field.initial:
                self._runner.do(verbs.FIGHT(experience=typed))

        field = Field("experience", _("Percent"), str(self.session.fight.setup.experience), default="100")
        self.app.push_screen(prompt(_("Scale all experience"), field, scale))

    # The whole

    def action_undo(self) -> None:
        self._runner.undo()

    def action_redo(self) -> None:
        self._runner.do(verbs.REDO())

    def action_book(self) -> None:
        booked = Booking(self.session).enter()
        self.app.switch_screen(PartyScreen(self.session.library))
        if news := [*level_sentences(booked.entry), *booked.remarks]:
            self.overroll.say("\n".join(news))


def _cells(line: ExperienceLine) -> list[Content | str]:
    if line.overruled is None:
        return [describe(line), Content.styled(line_sum(line), "$text-muted"), points(line.points)]
    rule = _("by the rule: {points}", points=points(line.worked_out))
    return [
        describe(line),
        Content.styled(rule, "$text-muted"),
        Content.styled(points(line.points), "$text-warning"),
    ]
