"""Playing one action through the resolver."""

from tests.support.fights import criticals
from tracker.reports.data import record_data


def choose(screen, name):
    screen.stage.scene.cards.choose(screen.one(name).id)


def dialog(screen):
    """The words of the dialog on top, without its line breaks."""
    lines = screen.stage.top.body(76, 100)
    return " ".join(" ".join("".join(span.text for span in line) for line in lines).split())


async def shows(screen, who, keys):
    """With this one's card chosen, and no dialog left over."""
    screen.stage.dialogs = []
    choose(screen, who)
    await screen.press(keys)
    return dialog(screen)


async def tries(screen, who, keys, *words):
    """Sees the words in the resolver, applies and undoes. Gives the record, with its criticals in short."""
    shown = await shows(screen, who, keys)
    assert [each for each in words if each not in shown] == [], shown
    await screen.press("enter u")
    history = screen.session.history
    undone, record = screen.last, record_data(history, history.records[-2])
    assert undone.get("records") == (record["n"],), shown
    return record | {"lines": criticals(record) if "criticals" in record else []}
