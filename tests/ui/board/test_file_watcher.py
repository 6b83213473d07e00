from queue import SimpleQueue

from tracker.ui.board.live import FileWatcher


def test_it_tells_of_each_change_also_after_the_file_has_moved(tmp_path):
    paths, changes = [tmp_path / "save"], SimpleQueue()
    watcher = FileWatcher(lambda: paths[-1], lambda: changes.put(paths[-1].exists()))
    watcher.start()
    assert changes.get(timeout=30) is False
    (moved := tmp_path / "moved").touch()
    paths.append(moved)
    assert changes.get(timeout=30) is True
    moved.unlink()
    assert changes.get(timeout=30) is False
    watcher.stop()
