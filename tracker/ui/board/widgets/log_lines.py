"""This module has been merged."""

from tracker.ui.board.widgets.log import TONES as TONES
from tracker.ui.board.widgets.log import entry_lines as entry_lines
from tracker.ui.board.widgets.log import highlighted as highlighted
