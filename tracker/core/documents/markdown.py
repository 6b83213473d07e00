"""A document as Markdown, with the tables of GitHub's dialect."""

import re
from collections.abc import Iterable

from tracker.core.documents.blocks import Aside, Block, Heading, Paragraph
from tracker.core.documents.table import Table

# Entities, because some wikis know no backslash before these.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_INLINE = re.compile(r"[\\`*_\[\]|~#$]|:(?=//)|(?<=www)\.")
_LIST_MARK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Aside(text):
            return f"*{_escaped(text)}*"
        case Paragraph(phrases):
            line = " ".join(f"**{_escaped(text)}**" if grave else _escaped(text) for text, grave in phrases)
            return _LIST_MARK.sub(r"\1\\\2", line)
        case Table(head, rows, numeric):
            rule = ["--:" if column in numeric else "---" for column in range(len(head))]
            lines = [map(_escaped, head), rule, *(map(_escaped, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escaped(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)
