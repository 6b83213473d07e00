"""A party of two in a library of its own, and its fights."""

from tracker.api import start_fight
from tracker.core.commands.parser import parse
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.journal.carry_over import after_the_fight
from tracker.features.campaign.party import Party
from tracker.features.campaign.verbs import PARTY_VERBS

TAM = """# Our healer
name = "Tam"
hits = 60
level = 2
power_points = 10
spells = [{ name = "Mend", level = 4, heal = "10h" }, { name = "Light" }]
"""


def carry_over(library, fight):
    """Write a fight's totals into the party's files without a journal, as the first release did."""
    members = {member.name: member.entry for member in library.bestiary.party()}
    library.bestiary.keep_all(
        after_the_fight(combatant)._replace(sheet=members[combatant.name].sheet)
        for combatant in fight.combatants
        if combatant.name in members
    )


class Table:
    def __init__(self, home):
        (home / "party").mkdir(parents=True)
        self.bera, self.tam = home / "party" / "bera.toml", home / "party" / "tam.toml"
        self.bera.write_text('name = "Bera"\nhits = 100\nweapons = "broadsword 90"\n')
        self.tam.write_text(TAM)
        self.library = Library(home)
        self.party = Party(self.library)

    def do(self, line):
        """Carry out a command for the party."""
        return self.party.apply(parse(line, {verb.name: verb for verb in PARTY_VERBS}))

    def empty_fight(self):
        start_fight(save=(path := self.library.fresh_save_path("fight")), seed=1)
        return Session.open(path, self.library)

    def begin(self, *lines, healer="Tam"):
        session = self.empty_fight()
        for line in ("add Bera", f"add {healer}", "add Orc hits=30 side=foes", *lines):
            session.apply(line)
        return session

    def fight(self, *lines, book=True, healer="Tam"):
        session = self.begin(*lines, "end", healer=healer)
        if book:
            Booking(session).enter()
        return session

    def state(self, name="Bera"):
        return next(member for member in self.party.members() if member.name == name).state

    def wounds(self, name="Bera"):
        return [str(lasting.wound) for lasting in self.state(name).wounds]

    def files(self):
        return {path: path.read_bytes() for path in self.library.home.rglob("*.toml")}

    def edit(self, old, new):
        assert old in self.bera.read_text()
        self.bera.write_text(self.bera.read_text().replace(old, new, 1))
