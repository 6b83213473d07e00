"""What is shown under a wound while it is being typed."""

from tracker.ui.modals.fields import wound_as_understood

TYPED = "+12 hits, stunned 2 rounds, 3 hits/rnd"


def test_no_beginning_of_a_critical_is_shown_as_a_mistake():
    for length in range(len("+12 hits"), len(TYPED) + 1):
        assert wound_as_understood(TYPED[:length]).startswith("→ "), TYPED[:length]
    assert wound_as_understood("+12 hits, stunn") == "→ 12 hits …"
    assert wound_as_understood("stunn") == wound_as_understood("")
