import faulthandler
import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import caracole

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "caracole")
# It only keeps a test that is stuck from hanging.
PATIENCE = 300


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


@pytest.fixture(autouse=True)
def _never_stuck():
    # A job in a script's background inherits Ctrl-C as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if "FULL_SIZE" not in os.environ:
        faulthandler.dump_traceback_later(2 * PATIENCE, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()


def command(line):
    """What the installed command prints."""
    done = subprocess.run([COMMAND, *line.split()], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


def command_json(line):
    return json.loads(command(f"{line} --json"))


def same_bytes(one, other):
    return Path(one).read_bytes() == Path(other).read_bytes()


@pytest.fixture(scope="session")
def knights_proof():
    return caracole.prove("knight knight")
