"""This module has been merged."""

from tracker.ui.board.widgets.morale import side_gauges as side_gauges
