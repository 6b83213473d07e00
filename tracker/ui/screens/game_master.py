"""A screen."""

from tracker.ui.screens.base import BaseScreen


class GameMasterScreen(BaseScreen):
    def __init__(self, *arguments: object) -> None:
        super().__init__()
