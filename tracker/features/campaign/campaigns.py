"""Listing the campaigns, and beginning a new one, whose folder appears whole or not at all."""

import os
import shutil
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.base.files import file_error, is_file, read_bytes, toml_files, write_atomically
from tracker.core.base.language import _, ngettext
from tracker.core.base.strings import file_stem, folded
from tracker.core.library.campaigns import FIRST, Campaign, Campaigns
from tracker.core.library.library import LEARNED, Library
from tracker.core.library.rulesets import find_ruleset, load_ruleset, ruleset_files
from tracker.core.tables.table_set import folder_contents


class CampaignSummary(NamedTuple):
    """What a list shows of a campaign. `fights` includes the archive. A `fault` leaves only the name."""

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


def begin_campaign(library: Library, name: str, rules: str = "", *, copy_tables: bool = False) -> Campaign:
    """Create a campaign without switching to it. Without `rules`, it has the ruleset of `library`."""
    title = library.campaigns.free_name(name)
    rules = _lasting_ruleset_name(library, rules)
    campaign = Campaign(library.home, _free_key(library.campaigns, title))
    hidden = Campaign(library.home, f".{os.urandom(6).hex()}.part")
    try:
        hidden.change(title=title, rules=rules)
        if copy_tables:
            _copy_tables(library.own_tables, hidden.folder / "tables")
        hidden.folder.rename(campaign.folder)
    except OSError as error:
        raise file_error(campaign.folder, error) from None
    finally:
        shutil.rmtree(hidden.folder, ignore_errors=True)
    return campaign


def _lasting_ruleset_name(library: Library, rules: str) -> str:
    """Return a name for the ruleset that holds in any folder. Refuse one that is missing or has mistakes."""
    path = find_ruleset(rules, library.rulesets) if rules else library.ruleset_file
    load_ruleset(path, library.rulesets)
    names = {file: name for name, file in ruleset_files(library.rulesets).items()}
    return names.get(path) or str(path.resolve())


def _free_key(campaigns: Campaigns, title: str) -> str:
    """Return a name for the folder that stands for no other campaign, on any file system."""
    taken = {FIRST, *(folded(campaign.name) for campaign in campaigns.all())}
    taken |= {folded(path.name) for path in folder_contents(campaigns.folder)}
    stem = file_stem(title, "campaign")
    keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(key for key in keys if folded(key) not in taken)


def _copy_tables(source: Path, target: Path) -> None:
    """Copy only the tables, since a GM's own folder of tables may hold anything else too."""
    for kind in ("attack", "critical"):
        for folder in (Path(kind), Path(LEARNED, kind)):
            for path in folder_contents(source / folder):
                if is_file(path) and not path.name.startswith("."):
                    write_atomically(target / folder / path.name, read_bytes(path))
