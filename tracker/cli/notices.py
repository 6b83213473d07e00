"""What several calls have to tell the GM, in one wording."""

from tracker.base.errors import Illegal, Refusal
from tracker.base.language import _
from tracker.cli.output import complain
from tracker.store.save import Save


def mention_torn(save: Save) -> None:
    if save.torn:
        complain(_("{path} ends in an unfinished record, which is left out.", path=save.path))


def with_force_advice(refusal: Refusal) -> str:
    if isinstance(refusal, Illegal):
        return f"{refusal} {_('The GM can overrule that with force=yes.')}"
    return str(refusal)
