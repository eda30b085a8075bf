import subprocess
import sys
from pathlib import Path

import pytest

from sapwood.cli.settings import Settings
from sapwood.errors import SapwoodError
from tests.llm.endpoint import Endpoint
from tests.sim.saves.writing import Save


def piped(line, *words):
    command = [sys.executable, "-m", "sapwood", "run", *words]
    run = subprocess.run(command, input=f"{line}\n", capture_output=True, text=True, timeout=120)
    return run.stdout + run.stderr


def test_it_plays_on_a_save_from_the_given_start():
    Save().write(Path("My World"))
    assert "at 3 64 12" in piped("status", "--sim", "--save", "My World", "--start", "3,64,12")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [("--save absent", "absent"), ("--no-sim --save any", "leave out"), ("--sim --start player", "--save")],
)
def test_a_wrong_use_of_a_save_is_said_in_one_line(words, complaint):
    (line,) = piped("", *words.split()).splitlines()
    assert complaint in line


def test_a_host_and_a_name_are_enough_and_the_cap_outlasts_the_run(monkeypatch):
    monkeypatch.setenv("SAPWOOD_LLM__CALLS_PER_HOUR", "1")
    with Endpoint({"steps": [], "say": "Lovely."}) as endpoint:
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{endpoint.server_port}")
        first, second = (
            piped("nice weather we are having", "--sim", "--model", "ollama/m") for _ in range(2)
        )
    assert "Lovely." in first
    assert "raise calls_per_hour" in second


def test_the_settings_for_plugins_reach_the_connection(sapwood, monkeypatch):
    given = {}

    def connect(*_, **options):
        given.update(options)
        raise SapwoodError("No further.")

    monkeypatch.setattr("sapwood.bridge.mineflayer.connect", connect)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    Path("sapwood.toml").write_text(
        'on_join = ["/login hunter2"]\nchat_formats = "[{rank}] {player}: {text}"'
    )
    assert sapwood("run", "--host", "127.0.0.1") == ("sapwood: No further.", "")
    assert (given["on_join"], given["chat_formats"]) == (["/login hunter2"], ["[{rank}] {player}: {text}"])


def test_several_bots_take_one_order_and_each_has_its_own_files():
    options = "--sim --bots 2 --record run.rec --memory mind.db"
    said = [
        line.split(" say ")[1].strip()
        for line in piped("come", *options.split()).splitlines()
        if " say " in line
    ]
    assert said == ["OK: come.", "Done: come."]
    assert all(Path(name).exists() for name in ("mind.db", "mind-Sapwood2.db", "run-Sapwood2.rec"))


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        (
            {"bots": 3, "username": "Sixteen_letters_"},
            ["Sixteen_letters_", "Sixteen_letters2", "Sixteen_letters3"],
        ),
        ({"username": "Logger, Miner"}, ["Logger", "Miner"]),
    ],
)
def test_each_bot_of_a_team_gets_a_name_that_a_server_takes(settings, names):
    assert Settings(**settings).usernames() == names
