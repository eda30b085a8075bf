import json

import pytest
import typer
from typer.testing import CliRunner

from sapwood import SapwoodError
from sapwood.cli.eval import evaluate
from tests.sim.saves.writing import Save

MINE = """
from py_trees.behaviours import Running as still
from tests.debug.rover import rover

def dash(trial):
    world = trial.flat()
    bot = world.join("Bot")
    return world.run(trial.agent(bot), seconds=4, until=lambda: bot.position[0] > 3)
"""
HOPS = """
from sapwood.behaviours.conscious import Impossible, Step

class Hop(Step):
    'Pause, if standing on gold.'

    orders = ("hop",)

    def run(self, ctx, job):
        yield from ctx.wait(1)
        x, y, z = map(int, ctx.me.position)
        if ctx.terrain.name((x, y - 1, z)) != "gold_block":
            raise Impossible("no gold")
"""


@pytest.fixture
def sapwood_eval(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(MINE)
    app = typer.Typer()
    app.command()(evaluate)
    return lambda line: CliRunner().invoke(app, line, catch_exceptions=False)


def test_with_no_scenario_the_built_in_ones_are_listed(sapwood_eval):
    assert "iron-pickaxe" in sapwood_eval("").output


def test_two_trees_from_a_file_are_compared_and_failures_kept(sapwood_eval, tmp_path):
    result = sapwood_eval(
        "mine.py:dash --tree mine.py:rover --against mine.py:still --seeds '3-4, 9' -o r.json"
    )
    rover, still = json.loads((tmp_path / "r.json").read_text())["reports"]
    assert "3/3" in result.output
    assert (rover["rate"], still["rate"]) == (1, 0)
    assert [outcome["seed"] for outcome in rover["outcomes"]] == [3, 4, 9]
    assert len(list(tmp_path.glob("failures/*.rec"))) == 3


def test_a_rate_below_the_bar_fails_the_command(sapwood_eval, tmp_path):
    assert (
        sapwood_eval(
            "mine.py:dash --tree mine.py:still --seeds 1 --workers 1 --no-record --at-least 0.9"
        ).exit_code
        == 1
    )
    assert not (tmp_path / "failures").exists()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("survive --seeds 9-3", "Cannot read the seeds"),
        ("survive --seeds many", "Cannot read the seeds"),
        ("Iron_Pickaxe -o results.xls", "format"),
        ("survive -o absent/results.json", "no folder"),
        ("survive --order come", "not both"),
        ("survive --tree mine.py:__name__", "name a function"),
    ],
)
def test_a_wrong_flag_is_refused_before_anything_runs(sapwood_eval, line, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        sapwood_eval(line)


def test_an_order_for_a_skill_of_ones_own_is_played_on_a_save_in_other_processes(sapwood_eval, tmp_path):
    (tmp_path / "hops.py").write_text(HOPS)
    Save().set((3, 63, 3), "gold_block").write(tmp_path / "My World")
    line = "--order hop --skill hops.py:Hop --save 'My World' --seeds 2 --no-record"
    assert "2/2" in sapwood_eval(f"{line} --workers 2 --start 3,64,3").output
    assert "0/2" in sapwood_eval(f"{line} --workers 1").output
