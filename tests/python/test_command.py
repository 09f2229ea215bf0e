import importlib.metadata
import os
import signal
import subprocess
import sys

from conftest import COMMAND, PATIENCE, command

import caracole


def test_the_command_is_installed():
    assert caracole.__version__ == importlib.metadata.version("caracole")
    assert command("--version") == f"caracole {caracole.__version__}\n"
    as_module = subprocess.run([sys.executable, "-m", "caracole", "walk", "--help"], capture_output=True, text=True)
    assert "Usage: caracole walk" in as_module.stdout


def test_it_starts_without_numpy():
    program = "import caracole, sys; caracole.place(); print({'numpy', 'tqdm', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_file_s_name_need_not_be_utf_8():
    subprocess.run([COMMAND, "place", "--radius", "3", "-o", b"caf\xe9.caracole"], check=True, capture_output=True)
    assert os.listdir(b".") == [b"caf\xe9.caracole"]
    assert caracole.open(os.listdir()[0]).radius == 3


def test_ctrl_c_ends_it_without_a_traceback():
    line = [COMMAND, "terms", "--of", "ring:1", "-n", "1e7"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        assert running.stdout.read(1) == "1"
        running.send_signal(signal.SIGINT)
        _, messages = running.communicate(timeout=PATIENCE)
    assert running.returncode == -signal.SIGINT
    assert "Traceback" not in messages
