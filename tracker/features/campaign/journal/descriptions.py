"""This module has moved."""

from tracker.features.campaign.words import (
    entry_sentence,
    journal_line,
    level_sentences,
    party_table,
    wound_lines,
)

__all__ = ["entry_sentence", "journal_line", "level_sentences", "party_table", "wound_lines"]
