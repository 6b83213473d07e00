"""A form's field for a command's option."""

from typing import Any

from tracker.base.language import _
from tracker.commands.command import Option
from tracker.session.suggestions import Suggestions
from tracker.ui.kit.form import Field


class Offers(Suggestions):
    def field(self, key: Option[Any], value: str = "") -> Field:
        return Field(key.name, _(key.label), value, self.values(key), closed=self.are_fixed(key))
