"""The campaigns of a library. The first is the library's own folder; the others are in `campaigns/`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import asdict, evolve, frozen

from tracker.core.base.errors import Ambiguous, FileFault, Invalid, Refusal, excerpt, hint, listing
from tracker.core.base.files import is_file, is_folder, read_bytes, read_text, write_atomically
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_NAME, Label
from tracker.core.base.strings import alphabetical, check_visible, checked_input, folded, printable
from tracker.core.fight.conversion import parse_keys, structure
from tracker.core.library.toml_text import editing, keys_text, update_table

CAMPAIGNS = "campaigns"
CAMPAIGN_FILE = "campaign.toml"
FIRST = "first"  # names the first campaign in every language, whatever its title


@frozen
class CampaignSettings:
    """The contents of campaign.toml."""

    title: Label = ""
    rules: str = ""
    tables: str = ""


def load_campaign_settings(path: Path) -> CampaignSettings:
    if not is_file(path):
        return CampaignSettings()
    try:
        return structure(parse_keys(read_text(path), path), CampaignSettings, path)
    except Refusal as error:
        advice = _("Mend this file or delete it. It holds only the campaign's title and settings.")
        raise FileFault(*error.mistakes, advice) from None


class Campaign(NamedTuple):
    """A campaign of the library at `home`. `key` is the name of its folder, and empty for the first."""

    home: Path
    key: str = ""

    @property
    def folder(self) -> Path:
        return self.home / CAMPAIGNS / self.key if self.key else self.home

    @property
    def file(self) -> Path:
        return self.folder / CAMPAIGN_FILE

    @property
    def word(self) -> str:
        """What names it on a command line, whatever it is renamed to."""
        return self.key or FIRST

    @property
    def name(self) -> str:
        """The title, or else the folder's name, so that a damaged campaign can still be named."""
        with suppress(Refusal):
            if title := self.settings().title.strip():
                return printable(title)
        return printable(self.key) or _("First campaign")

    def settings(self) -> CampaignSettings:
        return load_campaign_settings(self.file)

    def change(self, **values: str) -> None:
        """Write these settings. An existing file keeps its comments."""
        old = self.settings()
        if (new := evolve(old, **values)) == old:
            return
        if not is_file(self.file):
            given = {key: value for key, value in values.items() if value}
            write_atomically(self.file, keys_text(given).encode())
            return
        with editing(self.file) as document:
            update_table(document, asdict(old), asdict(new))

    def holds(self, path: Path) -> bool:
        """Say whether a file is in the campaign's folder. That, or its folder of saves, may be a link."""
        real = Path(os.path.realpath(path))
        folders = self.folder, self.folder / "saves"
        return any(real.is_relative_to(os.path.realpath(folder)) for folder in folders)


class Campaigns:
    """Listing, finding and naming campaigns, and remembering which is chosen and which was played last."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / CAMPAIGNS
        self.first = Campaign(home)
        self._chosen_file = self.folder / "chosen.txt"
        self._played_file = self.folder / "played.txt"

    def all(self) -> list[Campaign]:
        """Return the first campaign, and then the others in the order of their folders."""
        paths = self.folder.glob("[!.]*") if is_folder(self.folder) else ()
        keys = [path.name for path in paths if is_folder(path)]
        return [self.first, *(Campaign(self.home, key) for key in sorted(sorted(keys), key=alphabetical))]

    def find(self, name: str) -> Campaign:
        """Find a campaign by its title, or else by its folder. Letter case counts only between namesakes."""
        titles = {campaign: campaign.name for campaign in self.all()}
        keys = {campaign: campaign.word for campaign in titles}
        namesakes: list[Campaign] = []
        for spelling in (str, folded):
            for names in (titles, keys):
                found = [campaign for campaign in names if spelling(names[campaign]) == spelling(name)]
                if len(found) == 1:
                    return found[0]
                namesakes = namesakes or found
        if namesakes:
            folders = listing([keys[campaign] for campaign in namesakes])
            raise Ambiguous(
                _(
                    "Several campaigns are called “{name}”. Give the name of its folder: {folders}.",
                    name=excerpt(name),
                    folders=folders,
                )
            )
        missing = _("There is no campaign “{name}”.", name=excerpt(name))
        raise Invalid(f"{missing} {hint(name, list(titles.values()))}")

    def holding(self, path: Path) -> Campaign | None:
        """Return the campaign whose folder holds a file. The first comes last, as it holds the others."""
        return next((campaign for campaign in reversed(self.all()) if campaign.holds(path)), None)

    def usual(self) -> Campaign:
        """Return the campaign that `OVERROLL_CAMPAIGN` names, or else the chosen one."""
        if not (name := name_in_environment()):
            return self.chosen()
        try:
            return self.find(name)
        except Refusal as error:
            raise Invalid(f"OVERROLL_CAMPAIGN: {error}") from None

    def chosen(self) -> Campaign:
        """Return the campaign that the GM has switched to. Refuse if its folder is gone."""
        campaign = self._read(self._chosen_file)
        if campaign not in self.all():
            raise FileFault(
                _(
                    "The folder of the chosen campaign is gone: {path}. "
                    "Put it back, or choose another campaign, as in: overroll campaign first",
                    path=campaign.folder,
                )
            )
        return campaign

    def choose(self, campaign: Campaign) -> None:
        """Switch to a campaign. One whose file is damaged is refused."""
        campaign.settings()
        self._write(self._chosen_file, campaign)

    def played(self) -> Campaign:
        """Return the campaign in which a GM has last opened a fight."""
        with suppress(FileFault):
            return self._read(self._played_file)
        return self.first

    def mark_played(self, campaign: Campaign) -> None:
        if campaign != self.played():
            self._write(self._played_file, campaign)

    def rename(self, campaign: Campaign, name: str) -> None:
        """Change the title. The folder stays, because other terminals may have its fights open."""
        campaign.change(title=self.free_name(name, campaign))

    def free_name(self, name: str, owner: Campaign | None = None) -> str:
        """Return a typed name as a title. Refuse it if it is unfit, or a campaign but `owner` has it."""
        if not (title := checked_input(name).strip()):
            raise Invalid(_("The campaign needs a name."))
        check_visible(title)
        if len(title) > LONGEST_NAME:
            raise Invalid(_("A campaign's name can have at most {limit} characters.", limit=LONGEST_NAME))
        if "/" in title or "\\" in title:
            raise Invalid(_("A campaign's name cannot hold a slash. Give a name, not a path."))
        for other in self.all():
            if other != owner and folded(title) in (folded(other.name), folded(other.word)):
                raise Invalid(
                    _(
                        "“{name}” already stands for the campaign “{other}”. Choose another name.",
                        name=title,
                        other=other.name,
                    )
                )
        return title

    def _read(self, path: Path) -> Campaign:
        return Campaign(self.home, os.fsdecode(read_bytes(path)).strip("\ufeff\r\n") if is_file(path) else "")

    def _write(self, path: Path, campaign: Campaign) -> None:
        write_atomically(path, os.fsencode(campaign.key) + b"\n", replace=True)


def name_in_environment() -> str:
    return os.environ.get("OVERROLL_CAMPAIGN", "")
