"""Going through a field's choices with the arrow keys."""

import pytest

from tracker.ui.modals.fields import Field, switch

SHIELDS = {"none": "keiner", "target": "Rundschild", "wall": "Turmschild"}


@pytest.mark.parametrize(
    ("field", "step", "shown"),
    [
        (Field("shield", "", "", SHIELDS, default="keiner"), 1, ["Rundschild", "Turmschild", "keiner"]),
        (Field("shield", "", "", SHIELDS, default="wall"), -1, ["Rundschild", "keiner", "Turmschild"]),
        (Field("shield", "", "", SHIELDS, default="as before"), 1, [*SHIELDS.values(), ""]),
        (switch("book", ""), 1, ["yes", "no", "yes"]),
    ],
)
def test_each_step_shows_another_choice(field, step, shown):
    for expected in shown:
        field.text = "".join(field.cycled(step, selected=True))
        assert field.text == expected
