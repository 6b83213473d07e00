"""This module has been merged."""

from tracker.core.text.descriptions import reason_in_words as reason_in_words
from tracker.core.text.descriptions import tactics_in_brief as tactics_in_brief
