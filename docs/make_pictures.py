"""Plays the guide's evening in a terminal, and renews the manual's pictures: python -m docs.make_pictures

It needs Linux and the dev extra. If a step does not lead where the guide says, it stops and shows why.
"""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from pyte.screens import Char

from tests.support.terminal import DOWN, ENTER, HOME, OVERROLL, TAB, UP, Pty
from tracker.core.base.language import _, ngettext, set_language

PICTURES = Path(__file__).with_name("pictures")
CELL_WIDTH, CELL_HEIGHT, BASELINE = 9, 17.5, 14

# What the GM types in each language: two weapons, the foes, one of them, and the title.
TYPED = {
    "en": ("broadsword 90", "quarterstaff 50", "2 orcs", "orc", "The ford"),
    "de": ("Breitschwert 90", "Kampfstab 50", "2 Orks", "ork", "Die Furt"),
}

EXAMPLE = (
    "declare Bera target=Chief",
    "declare Odo,Tam target=orc1",
    "declare Ylva target=archer1",
    "declare Mirel spell spell=Ember target=orc2",
    "declare Chief,orc3 target=Bera",
    "declare orc1,orc2,archer* target=Odo",
    "declare orc4,orc5,orc6 target=Tam",
    "parry Bera 40",
    "parry Tam 30",
    "parry orc*,Chief 15",
    "initiative Bera,Odo yes",
    "attack Bera roll=71 crit=58",
    "attack Odo roll=97,43 crit=99",
    "next",
    "volley orc*",
    "attack Chief roll=88 crit=64",
)


def picture_the_evening(language: str) -> None:
    set_language(language)
    sword, staff, orcs, orc, title = TYPED[language]
    folder = PICTURES / language
    with terminal(language) as gm:
        play(gm, "", "Overroll")
        play(gm, "np" + form("Runa", "5", "90", "14", "20", sword), "Runa")
        play(gm, "p" + form("Falk", "5", "55", "2", "25", staff), "Falk")
        play(gm, ENTER + _("Add a spell") + ENTER + ENTER + form("70", "", "", "", "16"), " 16 ")
        play(gm, "S" + form(title, "", "", "", _("yes")) + "+" + orcs + ENTER, "2 × Or")
        play(gm, "", "  " + ngettext("{n} run", "{n} runs", 1000))  # not “of 1000 runs”
        save(gm, folder / "encounter.svg")

        play(gm, f"s {DOWN}P{ENTER}{UP}d", _("Declarations"))
        play(gm, f"t{ENTER}30{ENTER}i{DOWN}a{DOWN}{ENTER}t{DOWN}{ENTER}{UP}", "✓ Falk")
        save(gm, folder / "declarations.svg")
        play(gm, " ", "▶!Runa")
        save(gm, folder / "board.svg")
        play(gm, f" 87{ENTER}42{ENTER}", _("Ready to apply"))
        save(gm, folder / "resolver.svg")

        # The orcs' dice are typed, so that Runa bleeds but is not stunned.
        blows = f":attack {orc}1 roll=35{ENTER}:attack {orc}2 roll=88 crit=50{ENTER}"
        play(gm, f"{ENTER}:fight seed=1{ENTER} {blows} ", "▶ Falk → Or")
        with (
            terminal(language, "join", "--as", "Falk", columns=44) as player,
            terminal(language, "watch") as display,
        ):
            play(player, "", "Falk")
            play(player, f"78{ENTER}", "78")
            save(player, folder / "player.svg")
            play(display, "", "Falk")
            save(display, folder / "display.svg")
            play(player, f"55{ENTER}", "78 / 55")
        play(gm, "", "◆ Falk")

        play(gm, f" {ENTER} {ENTER}", "▶!Runa")
        play(gm, f" 96{ENTER}20{ENTER}66{ENTER}{ENTER}", "✓!Runa")
        play(gm, f":wound Or*1 dead by=Runa{ENTER}", "(m)")  # however well it has parried
        play(gm, " Xy", _("Aftermath"))
        save(gm, folder / "aftermath.svg")
        play(gm, f"tbr{ENTER}", "16/16")


def picture_the_example() -> None:
    new = ("new", "ford", "--from", "ambush-at-the-ford", "--seed", "4")
    for words in (new, ("do", "ford", *EXAMPLE)):
        subprocess.run([*OVERROLL, *words, "--lang", "en"], check=True, stdout=subprocess.DEVNULL)
    with terminal("en", "play", "ford", columns=120, rows=40) as gm:
        play(gm, "", "Bera")
        play(gm, HOME, "▶ Bera")
        save(gm, PICTURES / "example.svg")


def terminal(language: str, *words: str, columns: int = 80, rows: int = 24) -> Pty:
    return Pty([*OVERROLL, *words, "--lang", language], columns, rows)


def form(*values: str) -> str:
    return TAB.join(values) + ENTER


def play(pty: Pty, keys: str, expected: str) -> None:
    """Press the keys, and wait until the screen shows the expected text and has come to rest."""
    pty.send(keys)
    pty.wait_for(expected, timeout=120)
    pty.settle(quiet=1)


def save(pty: Pty, path: Path) -> None:
    """Write the screen as SVG. Textual's own export is four times as large."""
    width, height = pty.screen.columns * CELL_WIDTH, pty.screen.lines * CELL_HEIGHT
    rows = list(enumerate(pty.picture))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:g}"'
        ' font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'
        ' shape-rendering="crispEdges">',
        *("".join(backgrounds(y, row)) for y, row in rows),
        *("".join(texts(y, row)) for y, row in rows),
        "</svg>\n",
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), encoding="utf-8")


def backgrounds(y: int, row: list[Char]) -> Iterator[str]:
    x = 0
    for colour, cells in groupby(row, lambda cell: cell.fg if cell.reverse else cell.bg):
        width = len(list(cells)) * CELL_WIDTH
        yield f'<path d="M{x} {y * CELL_HEIGHT:g}h{width}v{CELL_HEIGHT}H{x}" fill="#{colour}"/>'
        x += width


def texts(y: int, row: list[Char]) -> Iterator[str]:
    """Yield each run of one style, fitted to its cells so that columns align in any font."""
    column = 0
    for (colour, bold), cells in groupby(row, lambda cell: (cell.bg if cell.reverse else cell.fg, cell.bold)):
        run = "".join(cell.data for cell in cells)
        if text := run.strip():
            x, length = (column + run.index(text)) * CELL_WIDTH, len(text) * CELL_WIDTH
            place = f'x="{x}" y="{y * CELL_HEIGHT + BASELINE:g}" textLength="{length}"'
            weight = ' font-weight="bold"' if bold else ""
            content = escape(text, quote=False).replace(" ", "\N{NO-BREAK SPACE}")  # SVG collapses spaces
            yield f'<text {place} fill="#{colour}"{weight}>{content}</text>'
        column += len(run)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as libraries:
        for language in TYPED:
            os.environ["OVERROLL_HOME"] = f"{libraries}/{language}"
            picture_the_evening(language)
        os.environ["OVERROLL_HOME"] = f"{libraries}/example"
        picture_the_example()
