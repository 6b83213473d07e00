import pytest

from tracker.cli.main import main
from tracker.core.tables.table_set import TableSet


@pytest.fixture
def tables(home):
    return TableSet([home / "tables"])


@pytest.fixture
def bring(capsys, tmp_path):
    """Imports a path, or a text under a file's name, and gives all that was said."""

    def run(file, *options, text=None, status=0):
        if text is not None:
            (tmp_path / file).write_text(text, encoding="utf-8")
        assert main(["tables", "import", str(tmp_path / file), *map(str, options)]) == status
        return "".join(capsys.readouterr())

    return run
