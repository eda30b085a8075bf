from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from sapwood import SapwoodError
from sapwood.cli.replay import replay

STORED = Path(__file__).parents[1] / "debug" / "rover-v1.rec"


@pytest.fixture
def sapwood_replay():
    app = typer.Typer()
    app.command()(replay)
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_the_tree_at_a_tick_is_written_as_dot(sapwood_replay):
    dot = sapwood_replay(STORED, "--tick", 0).stdout
    assert dot.startswith("digraph")
    assert "Routine: RUNNING" in dot


def test_the_timeline_of_a_cut_off_file_is_printed_with_a_warning(sapwood_replay, tmp_path):
    (tmp_path / "cut.rec").write_bytes(STORED.read_bytes()[:-10])
    result = sapwood_replay(tmp_path / "cut.rec", "--log")
    assert "dig 4 64" in result.stdout
    assert "up to 179" in result.stderr


def test_check_exits_with_one_when_a_decision_differs(sapwood_replay):
    assert sapwood_replay(STORED, "--check", "--tree", "tests.debug.rover:rover").exit_code == 0
    result = sapwood_replay(STORED, "--check")
    assert result.exit_code == 1
    assert "first difference is at tick 0" in result.stdout


def test_several_recordings_are_for_the_dashboard_alone(sapwood_replay):
    with pytest.raises(SapwoodError, match="give one file"):
        sapwood_replay(STORED, STORED, "--log")
