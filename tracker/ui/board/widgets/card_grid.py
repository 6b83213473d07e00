"""This module has been merged."""

from tracker.ui.board.widgets.cards import plan_grid as plan_grid
