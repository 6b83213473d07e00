"""The dark and the light theme. Their colours lie close to those that a 256-colour terminal has."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

_BASIC_HUES = {"success": "green", "error": "red", "foe": "red", "boon": "magenta", "pending": "magenta"}


def _variables(colours: dict[str, str], *, text: str, muted: str, faint: str, cursor: str) -> dict[str, str]:
    """Return a theme's variables. Textual's own are blends, which 256 colours turn into other hues."""
    return {
        **colours,
        **{f"text-{name}": colour for name, colour in colours.items()},
        "text": text,
        "text-muted": muted,
        "text-disabled": faint,
        "foreground-muted": muted,
        "border": colours["accent"],
        "border-blurred": faint,
        "block-cursor-background": cursor,
        "block-cursor-foreground": text,
        "block-cursor-text-style": "bold",
        "block-cursor-blurred-background": cursor,
        "block-cursor-blurred-foreground": text,
        "input-cursor-background": colours["accent"],
        "input-selection-background": faint,
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": colours["accent"],
        "footer-key-foreground": colours["accent"],
    }


def _theme(name: str, *, greys: str, **colours: str) -> Theme:
    background, surface, panel, cursor, faint, muted, text = greys.split()
    return Theme(
        name=name,
        dark=name == "dark",
        primary=colours["primary"],
        secondary=colours["boon"],
        accent=colours["accent"],
        success=colours["success"],
        warning=colours["warning"],
        error=colours["error"],
        foreground=text,
        background=background,
        surface=surface,
        panel=panel,
        variables=_variables(colours, text=text, muted=muted, faint=faint, cursor=cursor)
        | {"scrollbar-background": background, "footer-background": panel},
    )


DARK = _theme(
    "dark",
    greys="#15171b #1e2126 #2b2e35 #3d414a #5f646e #979ca6 #dcdee2",
    primary="#87afd7",
    accent="#ffaf5f",
    success="#87d787",
    warning="#ffd75f",
    error="#ff6b6b",
    party="#69afff",
    foe="#f08787",
    boon="#b797ff",
    pending="#d7d787",
)
LIGHT = _theme(
    "light",
    greys="#fafafa #f0f0f0 #e2e2e2 #d0d1d3 #9a9da3 #5f636b #22252a",
    primary="#255f87",
    accent="#af5500",
    success="#1f7a28",
    warning="#876400",
    error="#c41c1c",
    party="#0f5faf",
    foe="#a82828",
    boon="#6a2caf",
    pending="#5f5f00",
)


def _basic_theme(name: str, **hues: str) -> Theme:
    """Return a theme for 16 colours. It keeps the terminal's background, and draws a cursor in reverse."""
    own = "ansi_default"
    colours = {role: f"ansi_{hue}" for role, hue in {**_BASIC_HUES, **hues}.items()}
    theme = _theme(name, greys=" ".join([own] * 7), **colours)
    cursors = {
        "block-cursor-text-style": "bold reverse",
        "block-cursor-blurred-text-style": "reverse",
        "input-cursor-background": own,
        "input-cursor-foreground": own,
        "input-cursor-text-style": "reverse",
    }
    stock = BUILTIN_THEMES[f"ansi-{name}"].variables
    return replace(theme, ansi=True, boost=own, variables=stock | theme.variables | cursors)


THEMES = (DARK, LIGHT)
BASIC_THEMES = (
    _basic_theme("dark", primary="cyan", party="cyan", accent="yellow", warning="yellow"),
    _basic_theme("light", primary="blue", party="blue", accent="magenta", warning="magenta"),
)
