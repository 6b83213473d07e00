"""Filling in a form."""

import pytest

from tests.support.screen import showing
from tracker.core.base.errors import Invalid, Mistake
from tracker.core.base.limits import LONGEST_TEXT
from tracker.features.guests.ui.guest_screens import WaitingScreen
from tracker.ui.modals.form import Field, Form, prompt, switch
from tracker.ui.modals.question import confirm

SIZES = {"small": "klein", "large": "groß", "huge": "gewaltig"}
FOES = {name: name for name in ("Orc", "Ork [/", "Troll")}


async def opening(screen, form):
    screen.app.push_screen(form)
    return await screen.settled()


def empty(size=(80, 24)):
    return showing(lambda: WaitingScreen("Behind"), size)


@pytest.mark.parametrize(
    ("text", "value"), [("k", "small"), ("GROSS", "large"), ("huge", "huge"), ("g", "g"), (" ", "")]
)
def test_a_unique_beginning_is_enough_for_a_fixed_choice(text, value):
    assert Field("size", "Size", text, SIZES, fixed=True).value == value


def test_a_name_is_never_completed_unasked():
    assert Field("foe", "Foe", "Tr", FOES).value == "Tr"


async def test_the_keys_of_a_form():
    fields = [
        Field("name", "Name [/", "Bera", note="As the [b]table calls her"),
        Field("hits", "Hits", "60"),
        Field("at", "AT", default="[one]"),
        Field("size", "Size", "small", SIZES, fixed=True),
        Field("foes", "Foes", "Orc", FOES),
        switch("leader", "Leader"),
    ]
    submitted = []
    async with empty() as screen:
        text = await opening(screen, form := Form("Sheet", fields, submitted.append))
        assert "▶ Name [/" in text
        assert "As the [b]table calls her" in text
        assert "[one]" in text
        assert "←→ klein · groß · gewaltig" in await screen.press("Ylva tab left 5 down down")
        await screen.press("right right right right left left tab , right right , T right")
        assert "▶ Name" in await screen.press("tab y tab")
        assert "▶ Leader" in await screen.press("shift+tab")
        assert "▶ Name" in await screen.press("pageup")
        assert "▶ AT" in await screen.click("AT")
        await screen.press("enter")
        assert submitted == [form]
        assert not screen.dialog
        changes = {"name": "Ylva", "hits": "650", "size": "huge", "foes": "Orc,Ork [/,Troll", "leader": "yes"}
        assert form.values == form.changed == changes
        assert form.all_values == changes | {"at": ""}

        await opening(screen, Form("Parry", [points := Field("points", "Parry", "35")], typed="2"))
        await screen.press("0 enter")
        assert points.value == "20"

        await opening(screen, prompt("Note", Field("text", "Note", "x" * LONGEST_TEXT), submitted.append))
        assert f"at most {LONGEST_TEXT} characters" in await screen.press("end y")
        await screen.press("backspace")
        assert "U+202E" in await screen.paste("\u202e")
        await screen.press("ctrl+u ok enter")
        assert submitted[-1] == "ok"


async def test_what_a_form_says_or_opens_outlasts_it():
    async with empty() as screen:

        def ask(name):
            screen.app.push_screen(
                confirm("Overwrite", f"Overwrite {name}?", lambda: screen.app.say("Done."))
            )

        await opening(screen, prompt("Export", Field("file", "File"), screen.app.say))
        assert "Written." in await screen.press("Written. enter")
        assert not screen.dialog
        await opening(screen, prompt("Export", Field("file", "File"), ask))
        assert "Export" not in await screen.press("log enter")
        assert "Overwrite log?" in screen.dialog
        assert "Done." in await screen.press("y")
        assert not screen.dialog


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_mistake_is_shown_at_its_field_which_gets_the_focus(size):
    fields = [Field(f"f{n}", f"Field {n}", "7", group=f"Group {n // 7}") for n in range(27)]
    fields.append(Field("size", "Size", "mittel", SIZES, fixed=True, group="Group 3"))

    def submit(form):
        if form.values["f26"] == "7":
            raise Invalid(Mistake("Too few.", ("weapons", "f26")), "f1: Not of a field.")
        if form.values["size"] not in SIZES:
            raise Invalid(Mistake("Choose from: small, large, huge.", ("size",)))

    async with empty(size) as screen:
        text = await opening(screen, Form("Sheet", fields, submit))
        assert "Field 11" in text
        assert ("Field 26" in text) == (size == (120, 40))
        lines = (await screen.press("enter")).split("\n")
        row = next(row for row, line in enumerate(lines) if "▶ Field 26" in line)
        assert "✗ Field 26: Too few." in lines[row + 1]
        assert "✗ f1: Not of a field." in screen.dialog
        assert "Too few" not in await screen.press("8 enter")
        assert "Size: “mittel” is unknown here." in screen.dialog
        assert "small" not in screen.dialog
        await screen.press("k enter")
        assert not screen.dialog
