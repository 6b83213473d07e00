"""Keys and what they do, under a heading for each task."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget


class Task(NamedTuple):
    heading: str
    keys: list[tuple[str, str]]


class KeyTable(Widget):
    def __init__(self, tasks: list[Task]) -> None:
        super().__init__()
        self._tasks = tasks

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._lines(width)))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> Iterator[Content]:
        indent = max(cell_len(keys) for task in self._tasks for keys, _words in task.keys) + 2
        for task in self._tasks:
            if task is not self._tasks[0]:
                yield Content()
            rule = "─" * (width - cell_len(task.heading) - 1)
            yield Content.assemble((task.heading, "bold $primary"), " ", (rule, "$text-disabled"))
            for keys, words in task.keys:
                for row, line in enumerate(wrap(words, max(1, width - indent))):
                    yield Content.assemble((("" if row else keys).ljust(indent), "bold $accent"), line)
