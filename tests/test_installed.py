"""The installed product, away from the checkout, on a real X server."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest

from worked_examples import SIX_NODE_OUTPUT, assert_published

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder into which pip has built and installed a wheel."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for name in ("gcn_viewer", "resources"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run([*pip, "--target", target, source], check=True, capture_output=True)
    return target


@pytest.fixture
def run(installed, tmp_path):
    # -S leaves out the editable install, through which a missing file would still be found.
    environment = {
        "PYTHONPATH": os.pathsep.join([str(installed), sysconfig.get_path("purelib")]),
        "HOME": str(tmp_path),
        "LANG": "C.UTF-8",
    }

    def run(*arguments, **variables):
        return subprocess.Popen(
            [sys.executable, "-S", *arguments],
            cwd=tmp_path,
            env=environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return run


@pytest.fixture
def display():
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_the_wheel_holds_every_file(installed):
    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(folder).as_posix() for path in found}

    resources = {f"resources/{name}" for name in files(ROOT / "resources")}
    assert files(installed / "gcn_viewer") == files(ROOT / "gcn_viewer") | resources


def test_export_needs_no_display(run, installed, tmp_path):
    process = run(
        installed / "bin" / "gcn-viewer",
        "export",
        "example:six-node",
        "--out",
        "csv",
        "--no-labels",
    )
    assert (process.communicate()[1], process.returncode) == ("", 0)
    assert_published(
        np.loadtxt(tmp_path / "csv" / "output.csv", delimiter=","), SIX_NODE_OUTPUT["symmetric"]
    )


def test_without_a_display_the_window_says_so(run):
    process = run("-m", "gcn_viewer")
    assert "no display" in process.communicate()[1]
    assert process.returncode == 2


@pytest.mark.parametrize(
    "arguments",
    [("-m", "gcn_viewer"), ("-c", "import gcn_viewer as gv; gv.show(gv.load('example:six-node'))")],
)
def test_the_window_opens_and_quits(run, display, arguments):
    def xdotool(*words):
        command, environment = ["xdotool", *words], os.environ | {"DISPLAY": display}
        return subprocess.check_output(command, env=environment, text=True, timeout=60).strip()

    with run(*arguments, DISPLAY=display) as process:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "GCN Viewer")
            xdotool("windowfocus", "--sync", window, "sleep", "0.3", "key", "Next", "ctrl+q")
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
