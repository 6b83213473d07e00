"""The built-in tables by name. Each is generated when it is first asked for."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli

from tracker.core.base.strings import slug
from tracker.core.tables.builtin.attack_model import ModelledAttack
from tracker.core.tables.builtin.critical_model import ListedFumble, ModelledCritical
from tracker.core.tables.model import (
    CRITICAL_TABLES,
    FUMBLE_TABLES,
    AttackTable,
    Band,
    CriticalTable,
    WeaponDefaults,
)
from tracker.core.tables.weapon_names import WEAPON_LABELS

_PLAIN_DEFAULTS = ("kind", "grip", "fumble", "cap", "reload", "single_target")


def attack_names() -> tuple[str, ...]:
    return tuple(WEAPON_LABELS)


@lru_cache
def weapon_defaults(table: str) -> WeaponDefaults | None:
    return _defaults(slug(table)) if slug(table) in WEAPON_LABELS else None


@lru_cache
def attack_table(name: str) -> AttackTable | None:
    return _attack(slug(name)) if slug(name) in WEAPON_LABELS else None


@lru_cache
def critical_table(name: str) -> CriticalTable | None:
    return _critical(slug(name)) if slug(name) in CRITICAL_TABLES else None


@cache
def _defaults(name: str) -> WeaponDefaults:
    weapon = _data("attacks")["weapons"][name]
    return WeaponDefaults(
        **{key: weapon[key] for key in _PLAIN_DEFAULTS if key in weapon},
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
    return tomli.loads((Path(__file__).with_name("data") / f"{name}.toml").read_text("utf-8"))
