import pytest

from tracker.cli.main import main


@pytest.fixture
def overroll(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(words) == status, capsys.readouterr()
        out, err = capsys.readouterr()
        return err if status else out

    return run
