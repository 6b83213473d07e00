"""All scenes, for what has to know their actions without showing one."""

from tracker.ui.kit.actions import actions_of
from tracker.ui.scenes.bestiary import BestiaryScene
from tracker.ui.scenes.builder import Builder
from tracker.ui.scenes.display import Display
from tracker.ui.scenes.game_master import GameMaster
from tracker.ui.scenes.player import Player
from tracker.ui.scenes.review import Review
from tracker.ui.scenes.start import Start


def action_names() -> set[str]:
    scenes = (Start, Builder, BestiaryScene, GameMaster, Review, Player, Display)
    return {each.name for scene in scenes for each in actions_of(scene, {})}
