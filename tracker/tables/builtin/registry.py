"""The built-in tables by name. They are Overroll's own, and none is made before it is asked for."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tracker.base.strings import slug
from tracker.tables.builtin.attack_model import ModelledAttack
from tracker.tables.builtin.critical_model import ListedFumble, ModelledCritical
from tracker.tables.model import (
    CRITICAL_TABLES,
    FUMBLE_TABLES,
    AttackTable,
    Band,
    CriticalTable,
    WeaponDefaults,
)
from tracker.tables.weapon_names import WEAPON_LABELS, weapon_label

__all__ = ["attack_names", "attack_table", "critical_table", "weapon_defaults", "weapon_label"]

_slug = lru_cache(maxsize=512)(slug)


def attack_names() -> tuple[str, ...]:
    return tuple(WEAPON_LABELS)


def weapon_defaults(table: str) -> WeaponDefaults | None:
    return _defaults(_slug(table)) if _slug(table) in WEAPON_LABELS else None


def attack_table(name: str) -> AttackTable | None:
    return _attack(_slug(name)) if _slug(name) in WEAPON_LABELS else None


def critical_table(name: str) -> CriticalTable | None:
    return _critical(_slug(name)) if _slug(name) in CRITICAL_TABLES else None


@cache
def _defaults(name: str) -> WeaponDefaults:
    weapon = _data("attacks")["weapons"][name]
    return WeaponDefaults(
        **{key: weapon[key] for key in ("kind", "grip", "fumble", "cap", "reload") if key in weapon},
        ranges=tuple(Band(feet, modifier) for feet, modifier in weapon.get("ranges", ())),
        critical=weapon["types"][0],
    )


@cache
def _attack(name: str) -> AttackTable:
    data = _data("attacks")
    return ModelledAttack(data["armour"], data["weapons"][name])


@cache
def _critical(name: str) -> CriticalTable:
    data = _data("criticals")
    return ListedFumble(data["fumbles"][name]) if name in FUMBLE_TABLES else ModelledCritical(name, data)


@cache
def _data(name: str) -> dict[str, Any]:
    import tomli  # a fight on the group's own tables never pays for this

    return tomli.loads((Path(__file__).with_name("data") / f"{name}.toml").read_text("utf-8"))
