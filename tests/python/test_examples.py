import subprocess
import sys

import nbclient
import nbformat
import pytest
from conftest import PATIENCE, ROOT, command, same_bytes

EXAMPLES = ROOT / "python/examples"


def test_the_notebook_runs():
    notebook = nbformat.read(EXAMPLES / "knights.ipynb", as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%matplotlib inline"))
    nbclient.NotebookClient(notebook, timeout=PATIENCE).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 6
    printed = "".join(output.get("text", "") for output in outputs)
    assert all(fact in printed for fact in ["A392177", "20/39", "11/39"])
    assert "Warning" not in printed


@pytest.mark.rare
def test_a_survey_on_two_dask_workers_agrees_with_the_command():
    line = [sys.executable, EXAMPLES / "survey_on_dask.py", "wazir", "knight", "--radius", "600", "-o", "ours"]
    assert "2 workers" in subprocess.check_output(line, text=True, timeout=PATIENCE)
    command("survey --pieces wazir knight --radius 600 -o theirs")
    for name in [
        "games.jsonl",
        "games.csv",
        "index.html",
        "games/1-wazir-wazir-proof.json",
        "games/4-knight-knight.png",
    ]:
        assert same_bytes(f"ours/{name}", f"theirs/{name}"), name
