import pytest


@pytest.fixture(autouse=True)
def _quick_frames(monkeypatch):
    """Each key waits for a frame. `TEXTUAL_FPS` would come too late here, and would reach the ptys."""
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.001)
