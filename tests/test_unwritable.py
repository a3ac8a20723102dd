"""A full disk or a read-only folder gets a message, and what was there stays whole."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import gcn_viewer as gv
from gcn_viewer.cli import main
from gcn_viewer.formats.writing.catalogue import FORMATS

resource = pytest.importorskip("resource")

NOBODY = 65534
COMMANDS = {
    **{name: ["export", "--format", name] for name in FORMATS},
    "project": ["train", "--epochs", "1"],
    "slides": ["render", "--step", "1"],
}
NAMES = {"csv": "", "project": "a.gcnv", "slides": "a.pdf"}


@contextmanager
def full_disk(_, room=100):
    """No file grows past `room` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)  # Root may write anywhere.
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@pytest.fixture(autouse=True)
def no_bytecode(monkeypatch):
    """Python 3.11 would keep a .pyc file that was cut short."""
    monkeypatch.setattr("sys.dont_write_bytecode", True)


@pytest.fixture
def folder():
    """Not tmp_path, which another user cannot enter."""
    yield (path := Path(tempfile.mkdtemp()))
    shutil.rmtree(path)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_on_a_full_disk(name, folder, qapp, capsys):
    words = [*COMMANDS[name], "lesson:one-label", "--out", str(folder / NAMES.get(name, "a.out"))]
    assert main(words) == 0
    before, _ = files_in(folder), capsys.readouterr()
    with full_disk(folder):
        code = main(words)
    assert (code, files_in(folder)) == (2, before)
    assert f"gcn-viewer: {folder}" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("name", FORMATS)
def test_writers_when_only_their_own_file_has_no_room(name):
    trace = gv.forward(gv.load("example:six-node"))
    with Path("/dev/full").open("wb", 0) as file, pytest.raises(OSError, match="No space"):
        FORMATS[name].write(file, trace, [trace.matrix("A")], True)


@pytest.mark.parametrize("obstacle", [full_disk, read_only])
def test_the_window_keeps_what_it_cannot_save(obstacle, user, folder):
    with user.answering(folder / "a.gcnv"):
        user.press("Ctrl+S")
    before = files_in(folder)
    user.press("Ctrl+L")
    with user.answering("OK") as said, obstacle(folder):
        user.press("Ctrl+S")
    assert f"The project was not saved. {folder / 'a.gcnv'}: " in said[0]
    assert files_in(folder) == before
    assert user.window.isWindowModified()


def test_the_window_says_when_it_can_keep_no_recovery_copy(user, qtbot):
    with qtbot.waitSignal(user.window.document.noticed) as noticed, full_disk(None, 0):
        user.press("Ctrl+L")
        qtbot.waitUntil(lambda: noticed.signal_triggered)
    assert noticed.args[0].startswith("No recovery copy could be kept")
