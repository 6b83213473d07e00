"""The built-in tables by name. Each is generated when it is first asked for."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

from tracker.core.base.strings import slug
from tracker.core.tables.builtin.models import ListedFumble, ModelledAttack, ModelledCritical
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


@cache
def weapon_defaults(table: str) -> WeaponDefaults | None:
    if slug(table) not in WEAPON_LABELS:
        return None
    weapon = _data("attacks")["weapons"][slug(table)]
    return WeaponDefaults(
        **{key: weapon[key] for key in _PLAIN_DEFAULTS if key in weapon},
        ranges=tuple(Band(feet, modifier) for feet, modifier in weapon.get("ranges", ())),
        critical=weapon["types"][0],
    )


@cache
def attack_table(name: str) -> AttackTable | None:
    if name not in WEAPON_LABELS:
        return attack_table(slug(name)) if slug(name) in WEAPON_LABELS else None
    data = _data("attacks")
    return ModelledAttack(data["armour"], data["weapons"][name])


@cache
def critical_table(name: str) -> CriticalTable | None:
    if name not in CRITICAL_TABLES:
        return critical_table(slug(name)) if slug(name) in CRITICAL_TABLES else None
    data = _data("criticals")
    return ListedFumble(data["fumbles"][name]) if name in FUMBLE_TABLES else ModelledCritical(name, data)


@cache
def _data(name: str) -> dict[str, Any]:
    return tomli.loads((Path(__file__).with_name("data") / f"{name}.toml").read_text("utf-8"))
