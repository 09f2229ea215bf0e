"""Follows the examples in the manual and in `--help`. Large boards are shrunk, unless FULL_SIZE is set."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import COMMAND, PATIENCE, ROOT, command

import caracole

FULL_SIZE = "FULL_SIZE" in os.environ
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("crates/*/README.md"))]
PAGES += [ROOT / "python/README.md", ROOT / "formal/README.md"]
COMMANDS = ["explore", "place", "walk", "terms", "render", "animate", "cell", "analyse", "prove", "oeis", "survey"]
# They have no size to shrink, so they run only at full size.
SLOW = ["prove antelope antelope", "prove antelope wazir", "prove knight knight knight knight", "oeis --check"]
SLOW += ["prove antelope dabbaba", "prove dabbaba antelope"]
SLOW += ["prove three-knights -o three.json", "verify three.json"]
# Where an example gives none of its own.
SMALL_DEFAULTS = {"animate": {"--size": "100", "--seconds": "1"}, "survey": {"--radius": "20", "--prove-cells": "0"}}
SLURM = {"$SLURM_CPUS_PER_TASK": "1", "$SLURM_ARRAY_TASK_ID": "2"}


def by_name(page):
    return str(page.relative_to(ROOT))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands_in(script):
    for variable, value in SLURM.items():
        script = script.replace(variable, value)
    lines = (shlex.split(line, comments=True) for line in re.split(r"\n|&&", script.replace("\\\n", " ")))
    return [words for words in lines if words[:1] == ["caracole"]]


def shrunk(flag, value):
    """Lengths shrink alike, so that a cell stays on its board. The farthest are of games that settle, and are quick."""

    def scaled(least, factor):
        def scale(match):
            number = float(match[0].replace("k", "e3"))
            return str(max(20, int(number / factor))) if least <= number < 1e17 else match[0]

        return re.sub(r"\d+(e\d+|k)?", scale, value)

    match flag:
        case "--radius":
            return scaled(10_000, 1000) if len(value) > 4 or not value.isdigit() else scaled(1000, 10)
        case "--at" | "--center" | "--zoom" | "-n":
            return scaled(10_000, 1000)
        case "--cells" if re.fullmatch(r"1e(1[7-9]|2[0-5])", value):
            return "1e11"
        case "--cells" | "--max-cells":
            return scaled(1e10, 1e6)
        case "--size":
            return re.sub(r"\d{4,}", "300", value)
        case "--prove-cells":
            return "1e4"
        case "--pieces" if value.startswith("leapers:"):
            return "leapers:1"
        case "--seconds" | "--sample":
            return "1"
    return value


def follow(words):
    if not FULL_SIZE:
        if " ".join(words[1:]) in SLOW:
            return
        words = [shrunk(flag, value) for flag, value in zip(["", *words], words, strict=False)]
        if "leapers:1" in words and "--prove-cells" not in words:
            # These few are quick to prove, and a contact sheet may ask for their shapes.
            words += ["--prove-cells", "1e4"]
        for flag, value in SMALL_DEFAULTS.get(words[1], {}).items():
            words += [] if flag in words else [flag, value]
    if words[1] == "explore":
        with subprocess.Popen([COMMAND, *words[1:], "--no-open", "--port=0"], stdout=subprocess.PIPE) as server:
            address = server.stdout.readline()
            server.kill()
        assert address.startswith(b"http://127.0.0.1:"), words
        return
    done = subprocess.run(
        [COMMAND, *words[1:]], capture_output=True, text=True, timeout=None if FULL_SIZE else PATIENCE
    )
    assert done.returncode == 0 or ("--max-cells" in words and "no proof found" in done.stderr), (words, done.stderr)
    assert all(Path(name).exists() for flag, name in zip(["", *words], words, strict=False) if flag == "-o")


def follow_all(commands, knights_proof):
    """First it makes the files that they read and that none of them writes."""
    inputs = {
        "board.caracole": lambda: follow(["caracole", "place", "--cells", "1e12", "-o", "board.caracole"]),
        "old.caracole": lambda: shutil.copy(ROOT / "crates/caracole-cli/tests/data/v1/board.caracole", "old.caracole"),
        "proof.json": lambda: knights_proof.save("proof.json"),
    }
    for words in commands:
        if words[2:3] and words[2] in inputs and not Path(words[2]).exists():
            inputs[words[2]]()
        follow(words)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(sh|python)", page.read_text("utf-8"))], ids=by_name
)
def test_a_page_s_examples_run(page, knights_proof, monkeypatch):
    follow_all(commands_in("".join(blocks(page, "sh"))), knights_proof)
    monkeypatch.setenv("BROWSER", f"{shlex.quote(sys.executable)} -c pass %s")
    subprocess.run([sys.executable, "-c", "".join(blocks(page, "python"))], check=True, timeout=PATIENCE)


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_the_examples_in_help_run(name, knights_proof, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    examples = command(f"{name} --help").split("Examples:\n")[1].split("\n\n")[0].splitlines()
    commands = commands_in("\n".join(example.strip().split("  ")[0] for example in examples))
    assert len(commands) == len(examples), "an example is too long for its line"
    follow_all(commands, knights_proof)


def test_the_game_files_open():
    whole, newer_rules = blocks(ROOT / "docs/formats.md", "toml")
    Path("whole.toml").write_text(whole)
    assert [army.name for army in caracole.Game("whole.toml").armies] == ["Black", "Stripes"]
    Path("newer.toml").write_text(newer_rules + whole[whole.index("[[army]]") :])
    assert "--turns 1,2,2" in str(caracole.Game("newer.toml"))


def test_the_proof_files_are_accepted():
    for version, text in zip([1, 2], blocks(ROOT / "docs/checker.md", "json"), strict=True):
        Path("proof.json").write_text(text)
        assert f'"version": {version}' in text
        assert (
            caracole.open("proof.json").array(radius=30).tolist() == caracole.place("@1,0", radius=30).array().tolist()
        )


def test_the_rust_examples_are_those_that_cargo_runs():
    tested = (ROOT / "crates/caracole/tests/readme.rs").read_text()
    lines = [line for page in PAGES for block in blocks(page, "rust") for line in block.splitlines()]
    assert lines
    assert [line for line in lines if line not in tested] == []


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_a_page_s_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], link
