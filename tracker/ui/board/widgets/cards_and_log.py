"""This module has been merged."""

from tracker.ui.board.widgets.cards import CardsAndLog as CardsAndLog
