"""The folders that tests read from."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
FILES = ROOT / "tests" / "files"
FORMATS = ROOT / "tests" / "formats"
