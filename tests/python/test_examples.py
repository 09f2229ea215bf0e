import csv
import json
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from conftest import PATIENCE, ROOT, command

import caracole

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
    ours = csv.DictReader(Path("ours/games.csv").read_text().splitlines())
    theirs = map(json.loads, Path("theirs/games.jsonl").read_text("utf-8").splitlines())
    assert {(int(it["number"]), it["game"].strip("()"), it["class"]) for it in ours} == {
        (it["number"], it["game"], it["class"]) for it in theirs
    }
    assert caracole.open("ours/1-proof.json").game == caracole.Game("wazir wazir")
