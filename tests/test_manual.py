"""The manual's code runs, and prints what the manual says."""

import os
import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sapwood import Agent
from sapwood.cli import app
from sapwood.cli.demo import OWNER, glade
from sapwood.sim import World
from sapwood.testing import lay_scene

ROOT = Path(__file__).parents[1]
TUTORIAL = ROOT / "docs" / "tutorial.md"
PAGES = [ROOT / "README.md", *sorted(set((ROOT / "docs").rglob("*.md")) - {TUTORIAL})]
BLOCK = re.compile(
    r"(?:<!-- (?P<note>[^\n]*) -->\n)?```(?P<kind>\w+)\n(?P<code>.*?)^```", re.DOTALL | re.MULTILINE
)


def blocks(page, kind):
    return [found for found in BLOCK.finditer(page.read_text(encoding="utf-8")) if found["kind"] == kind]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda p: p.stem)
def test_the_snippets_of_a_page_run_in_turn(page, tmp_path, monkeypatch):
    """They may use `world`, `bot`, `alex` and `agent`. One marked "needs ..." has only its imports run."""
    monkeypatch.chdir(tmp_path)
    world = glade()
    names = {"__name__": "snippet", "world": world, "bot": world.players["Bot"], "alex": world.players[OWNER]}
    with Agent(names["bot"], owners=[OWNER]) as names["agent"]:
        for block in blocks(page, "python"):
            code = compile(block["code"], page.name, "exec")
            if (block["note"] or "").startswith("needs "):
                exec("\n".join(re.findall(r"(?m)^(?:from|import) .*[^(\n]$", block["code"])), names)
                continue
            exec(code, names)
            for name, fixtures in re.findall(r"(?m)^def (test_\w+)\((.*)\):", block["code"]):
                meadow = World.flat()
                given = {"world": meadow, "scene": partial(lay_scene, meadow)}
                names[name](*(given[each] for each in re.findall(r"\w+", fixtures)))


def test_the_first_evening_goes_as_the_guide_says():
    world = glade()
    world.set_block((-5, 64, -2), "chest")
    world.chest((-5, 64, -2), {"coal": 6, "bread": 4})
    lines = [
        line for block in blocks(ROOT / "docs/playing.md", "chat") for line in block["code"].splitlines()
    ]

    with Agent(world.players["Bot"], owners=[OWNER]) as agent:
        for count, line in enumerate(lines, 1):
            if line.startswith(f"<{OWNER}> "):
                world.players[OWNER].say(line.removeprefix(f"<{OWNER}> "))
            world.run(agent, seconds=120, until=lambda count=count: len(world.chat) >= count)
            world.run(agent, seconds=1.5)

    assert [f"<{speaker}> {text}" for speaker, text in world.chat] == lines


def test_the_solver_prints_the_plan_that_its_page_shows():
    [block] = blocks(ROOT / "docs/solver.md", "console")
    command, *shown = block["code"].splitlines()

    printed = CliRunner().invoke(app, shlex.split(command.removeprefix("$ sapwood"))).output

    assert printed.splitlines() == shown


def follow_the_tutorial(folder, python=sys.executable):
    """Write its files and run its commands in order, making the one change that its prose asks for."""
    text = TUTORIAL.read_text(encoding="utf-8")
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")}

    def run(command):
        words = shlex.split(command)
        words[:1] = [python] if words[0] == "python" else [python, "-m", words[0]]
        return subprocess.run(words, cwd=folder, env=environment, capture_output=True, encoding="utf-8")

    for block in BLOCK.finditer(text):
        lines = block["code"].splitlines()
        if block["kind"] == "python":
            with (folder / lines[0].removeprefix("# ")).open("a", encoding="utf-8") as file:
                file.write(block["code"] + "\n\n")
        elif block["kind"] == "console":
            shown = [line.strip() for line in lines if not line.startswith("$ ") and line != "..."]
            results = [run(line[2:]) for line in lines if line.startswith("$ ")]
            printed = "".join(each.stdout + each.stderr for each in results)
            assert all(line in printed for line in shown), printed
            if any(each.returncode for each in results):
                assert "failed" in shown[-1], printed
                fix = re.search(r"`(def shift\(default=.*?\):)`", text)[1]
                source = folder / "forester.py"
                source.write_text(source.read_text("utf-8").replace("def shift(default=None):", fix), "utf-8")
                assert "4 passed" in run("pytest -q").stdout


@pytest.mark.slow
def test_the_tutorial_can_be_followed(tmp_path):
    follow_the_tutorial(tmp_path)
