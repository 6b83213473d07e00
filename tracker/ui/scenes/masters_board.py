"""What the GM's screen shows. Its keys are in `game_master`."""

from tracker.base.language import _
from tracker.fight.state import Fight
from tracker.rules.steps import DECLARATION
from tracker.session.overview import Overview
from tracker.session.session import Session
from tracker.text import words
from tracker.text.gm_log import GmLog, Log
from tracker.ui.clerk import CommandRunner
from tracker.ui.kit.ink import Line, Span
from tracker.ui.kit.stage import Stage
from tracker.ui.panes.card import slider_count
from tracker.ui.scenes.live import Live
from tracker.ui.sliding import slide


class MastersBoard(Live):
    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage, session)
        self.clerk = CommandRunner(stage, session)
        self.cards.slide = self._drag
        self._chronicle = GmLog(session.history)
        self._next: tuple[object, ...] = ()
        self._odds: Line = []
        self._odds_for: tuple[Fight | None, str, int] = (None, "", 0)
        if session.save.torn:
            stage.say(_("The save ends in an unfinished record. It is left out, and will be kept aside."))

    def look(self) -> tuple[Overview, Log]:
        if self._chronicle.history is not self.session.history:
            self._chronicle = GmLog(self.session.history)
        self._chronicle.follow()
        if any(each.corrects or each.event.kind == "void" for each in self.session.history.records[-1:]):
            self.log.place = None
        outlook = self.session.overview()
        if (
            outlook.waiting
            and (first := outlook.waiting[0])
            and self._next != (first.one.id, first.step, outlook.fight.round)
        ):
            self._next = (first.one.id, first.step, outlook.fight.round)
            self.cards.choose(first.one.id)
        return outlook, self._chronicle

    def _drag(self, points: int) -> None:
        if one := self.chosen:
            slide(self.clerk, self.fight, one, self.cards.slider, points)

    def badges(self) -> list[str]:
        fight = self.fight
        own = fight.setup.tables or self.session.library.has_own_tables
        tables = _("book mode") if fight.setup.book else _("your tables") if own else _("built-in tables")
        return [fight.rules.name, tables]

    def status(self) -> Line:
        fight, outlook = self.fight, self.outlook
        if self.fault or fight.ended:
            return super().status()
        due = [each.side for each in outlook.morale.values() if each.due]
        notices = [_("Morale: {who} ({key}).", who=words.names(due), key=self.key_for("morale"))] * bool(due)
        if outlook.decided:
            notices.insert(0, _("No foe fights on; {key} ends the fight.", key=self.key_for("end-fight")))
        if rolled := [slot.one.name for slot in outlook.waiting if slot.one.turn.offered]:
            notices.insert(0, _("Dice from {who}.", who=words.names(rolled)))
        if fight.step == DECLARATION:
            if lost := [one.name for one in fight.combatants if one.turn.lost_target and one.fighting]:
                notices.append(_("Without a target: {who}.", who=words.names(lost)))
            if declared := [one.name for one in fight.combatants if one.sheet.player and one.turn.declared]:
                notices.append(_("Declared: {who}.", who=words.names(declared)))
        obvious = notices and fight.step == DECLARATION and not outlook.waiting
        return [*(Span(f"{each} ", "notice") for each in notices), *([] if obvious else super().status())]

    def cards_foot(self) -> Line:
        """The odds follow just after the key, so that they never hold it up."""
        one = self.chosen
        if one is None or not slider_count(self.outlook, one) or self.fight.ended:
            return []
        fight, who, slider = self._odds_for
        if (who, slider) != (one.id, self.cards.slider):
            self._odds = []
        if (
            fight is not self.fight or (who, slider) != (one.id, self.cards.slider)
        ) and not self.stage.dialogs:
            self._odds_for = (self.fight, one.id, self.cards.slider)
            self.stage.chores.append(self._work_out_odds)
        return self._odds

    def _work_out_odds(self) -> None:
        from tracker.ui.panes.trade_off import trade_off  # the first screen need not wait for it

        fight, who, slider = self._odds_for
        if fight is self.fight:
            self._odds = trade_off(fight, self.session.library.tables(fight.setup), fight[who], slider)

    def remarks(self) -> list[str]:
        tables = _(
            "The built-in tables are Overroll's own, not the published ones. "
            "Book mode plays with the printed tables, and yours can be imported."
        )
        return [*super().remarks(), tables]
