"""The folders of the styles and examples: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

STYLES = _ROOT / "styles"
EXAMPLES = _ROOT / "saves" / "examples"


def is_example(path: Path) -> bool:
    return path.resolve().is_relative_to(EXAMPLES.resolve())
