import shutil
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.llm.endpoint import Endpoint, Reply

PICKAXE = [{"do": verb, "item": "wooden_pickaxe", "count": 1} for verb in ("obtain", "give")]


def test_the_demo_tells_its_story_with_no_node_and_no_model(sapwood, monkeypatch):
    monkeypatch.setenv("PATH", "")
    code, out = sapwood("demo")
    assert code == 0
    told = [
        "using direct orders",
        "● mine",
        "fight took the body",
        "fight done",
        "Alex has the wooden pickaxe",
    ]
    assert sorted(told, key=out.index) == told


def test_the_demo_plans_with_a_model_when_one_is_set(sapwood):
    with Endpoint({"steps": PICKAXE, "say": "On it."}) as endpoint:
        code, out = sapwood("demo", "--model", "mock", "--base-url", endpoint.url)
    assert code == 0, out
    assert "could you possibly whip up a wooden pickaxe for me?" in endpoint.requests[0].prompt
    assert "direct orders" not in out


def test_piped_lines_are_the_owners_chat_in_the_simulator():
    command = [sys.executable, "-m", "sapwood", "run", "--sim", "--owner", "Alex"]
    run = subprocess.run(
        command, input="say [bold]hi\n", capture_output=True, text=True, timeout=120, check=True
    )
    assert "chat   Alex: say [bold]hi" in run.stdout
    assert "say    [bold]hi" in run.stdout


def test_render_shows_the_default_tree_at_work(sapwood):
    _, out = sapwood("render", "--format", "text", "--order", "get 1 stone pickaxe")
    assert "● get 1 stone pickaxe" in out
    assert "○ craft 1 stone pickaxe" in out


@pytest.mark.parametrize("reference", ["my_trees:tree", "my_trees.py:make"])
def test_render_draws_a_users_tree(sapwood, reference):
    Path("my_trees.py").write_text(
        "from sapwood.trees import Steps\ntree = Steps('minecraft:oak_log', [])\ndef make(): return tree"
    )
    assert 'label="minecraft:oak_log"' in sapwood("render", reference)[1]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_render_writes_a_picture(sapwood):
    sapwood("render", "-o", "tree.png")
    assert Path("tree.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("render -o tree.svg", "Graphviz is not installed"),
        ("render nowhere:tree", "Cannot load nowhere"),
        ("render os:sep", "name a node"),
        ("render os:getenv", "with no arguments failed"),
        ("eval nope", "use wooden-pickaxe"),
        ("run --sim --blueprints absent", "no folder absent"),
        ("run --host 127.0.0.1", "needs Node.js"),
        ("run --base-url http://127.0.0.1:1/v1", "name one with --model"),
        ("run --settings absent.toml", "Cannot read absent.toml"),
    ],
)
def test_what_is_missing_is_said_in_one_line(words, complaint, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = subprocess.run([sys.executable, "-m", "sapwood", *words.split()], capture_output=True, text=True)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, complaint in line) == (1, True), line


def test_the_doctor_passes_what_works(sapwood, server):
    with Endpoint({"reply": "hello"}) as endpoint:
        address = "--host", server.host, "--port", server.port
        _, out = sapwood("doctor", *address, "--model", "mock", "--base-url", endpoint.url)
    for part in "Node", "npm packages", "server", "model":
        assert f"ok   {part}" in out


def test_the_doctor_gives_the_cause_of_each_failure(sapwood):
    with Endpoint(Reply(status=401)) as endpoint, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = "--host", "127.0.0.1", "--port", closed.getsockname()[1]
        code, out = sapwood("doctor", *address, "--model", "mock", "--base-url", endpoint.url)
    assert code == 1
    assert "FAIL server" in out
    assert "401" in out.split("FAIL model")[1]


def test_the_version_is_printed(sapwood):
    assert sapwood("--version") == (0, f"sapwood {version('sapwood')}\n")
