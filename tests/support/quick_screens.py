"""Spares the apps in this process work that no test can see. Those behind a pty run as users have them."""

import pytest
from textual._compositor import Compositor
from textual.css.parse import parse

_rules = {}
_render_update = Compositor.render_update


def _parse_once(*source, variable_tokens, **options):
    variables = [(name, [token.value for token in tokens]) for name, tokens in variable_tokens.items()]
    if (key := repr((source, options, variables))) not in _rules:
        _rules[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
    return _rules[key]


def _draw_only_screenshots(compositor, full=False, **options):
    """Nobody gets a headless app's frames. `Screen.text` draws the screen when a test looks at it."""
    if full:
        return _render_update(compositor, full, **options)
    compositor._dirty_regions.clear()
    return None


@pytest.fixture(autouse=True)
def _quick_screens(monkeypatch):
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.001)  # each key waits for a frame
    monkeypatch.setattr("textual.css.stylesheet.parse", _parse_once)
    monkeypatch.setattr(Compositor, "render_update", _draw_only_screenshots)
