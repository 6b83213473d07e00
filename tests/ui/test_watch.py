from queue import SimpleQueue

from tracker.ui.watch import FileWatcher


def test_it_tells_of_each_change_also_after_the_file_has_moved(tmp_path):
    paths, changes = [tmp_path / "save"], SimpleQueue()
    watcher = FileWatcher()
    watcher.add(lambda: changes.put(paths[-1].exists()), lambda: paths[-1])
    watcher.start()
    assert changes.get(timeout=30) is False
    (moved := tmp_path / "moved").touch()
    paths.append(moved)
    assert changes.get(timeout=30) is True
    moved.unlink()
    assert changes.get(timeout=30) is False
    watcher.stop()


def test_each_is_told_of_its_own_file_or_folder_only(tmp_path):
    changes, watcher = SimpleQueue(), FileWatcher()
    (seats := tmp_path / "seats").mkdir()
    watcher.add(lambda: changes.put("save"), lambda: tmp_path / "save")
    watcher.add(lambda: changes.put("seats"), lambda: seats)
    watcher.start()
    assert {changes.get(timeout=30), changes.get(timeout=30)} == {"save", "seats"}
    (tmp_path / "save").touch()
    assert changes.get(timeout=30) == "save"
    (seats / "call").touch()
    assert changes.get(timeout=30) == "seats"
    watcher.stop()
