"""Playing one action through the resolver."""

from tests.support.fights import criticals
from tracker.core.shell.fight_json import record_data
from tracker.ui.modals.base import BaseModal


def choose(screen, name):
    screen.board.choose(screen.combatant(name).id)


async def shows(screen, who, keys):
    """Close every dialog, choose this combatant's card, press the keys, and return the top dialog's words."""
    while isinstance(screen.app.screen, BaseModal):
        await screen.app.pop_screen()
    choose(screen, who)
    await screen.press(keys)
    return screen.dialog


async def tries(screen, who, keys, *words):
    """See the words in the resolver, apply and undo. Return the record, with its criticals in short."""
    shown = await shows(screen, who, keys)
    assert [word for word in words if word not in shown] == [], shown
    await screen.press("enter u")
    history = screen.session.history
    undone, record = screen.last, record_data(history, history.records[-2])
    assert undone.get("records") == (record["n"],), shown
    return record | {"lines": criticals(record) if "criticals" in record else []}
