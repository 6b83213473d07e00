"""Recognising by its name a copy that a file manager or a sync tool has left beside the original."""

import re
from collections.abc import Collection
from pathlib import Path

# As Dropbox, Nextcloud and Syncthing name them, and then as Windows, macOS and Linux do.
_CONFLICTED = re.compile(r"(.+?)( \(.*(conflict|konflikt).*|\.sync-conflict-.*)", re.IGNORECASE)
_COPIED = re.compile(r"(.+?)(( - | \(| )(copy|kopie)\b.*| \(\d+\)| \d+)", re.IGNORECASE)


def conflicting_with(path: Path, others: Collection[Path]) -> Path | None:
    """Return the original among the others, if the path is a conflicted copy that a sync tool has made."""
    return _original(_CONFLICTED, path, others)


def original_of(path: Path, others: Collection[Path]) -> Path | None:
    """Return the original among the others, if the path is a copy of any kind."""
    return conflicting_with(path, others) or _original(_COPIED, path, others)


def _original(naming: re.Pattern[str], path: Path, others: Collection[Path]) -> Path | None:
    match = naming.fullmatch(path.stem)
    return original if match and (original := path.with_stem(match[1])) in others else None
