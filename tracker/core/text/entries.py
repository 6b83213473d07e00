"""This module has been merged."""

from tracker.core.text.descriptions import carried as carried
from tracker.core.text.descriptions import traits as traits
from tracker.core.text.descriptions import weapon_details as weapon_details
