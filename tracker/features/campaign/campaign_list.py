"""The campaigns as a list shows them, each with what tells it from the others."""

from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.base.files import toml_files
from tracker.core.base.language import _, ngettext
from tracker.core.library.campaigns import Campaign
from tracker.core.library.library import Library


class CampaignSummary(NamedTuple):
    """`fights` counts the archive too. A campaign with a `fault` has nothing but its name."""

    campaign: Campaign
    name: str
    rules: str = ""
    party: tuple[str, ...] = ()
    fights: int = 0
    fault: str = ""

    def in_words(self) -> str:
        if self.fault:
            return _("cannot be read")
        fights = ngettext("{n} fight", "{n} fights", self.fights)
        return " · ".join([Path(self.rules).name, fights, ", ".join(self.party) or _("no party yet")])


def summarise_campaigns(library: Library) -> list[CampaignSummary]:
    return [_summarise(library.of_campaign(campaign)) for campaign in library.campaigns.all()]


def _summarise(library: Library) -> CampaignSummary:
    campaign = library.campaign
    try:
        rules = library.rules_setting
    except Refusal as error:
        return CampaignSummary(campaign, campaign.name, fault=str(error))
    party = tuple(member.name for member in library.bestiary.party())
    fights = len(toml_files(library.saves) + toml_files(library.archive))
    return CampaignSummary(campaign, campaign.name, rules, party, fights)
