import json
import os
import re
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from py_trees.behaviours import Running

from sapwood import SapwoodError
from sapwood.behaviours.conscious import Step
from sapwood.debug import Recording, replay
from sapwood.testing import Order, ScriptedModel, Survive, compare, evaluate
from sapwood.testing.evaluation import Comparison, Outcome, Report
from tests.debug.rover import rover
from tests.sim.saves.writing import Save


@pytest.fixture
def dash():
    """A scenario that a rover wins on even seeds. It is a closure, as a user's in a notebook would be."""

    def dash(trial):
        world = trial.flat()
        bot = world.join("Bot", at=(0, 64, 0))
        goal = 500 if trial.seed % 2 else 3 + trial.seed
        trial.measures["goal"] = goal
        return world.run(trial.agent(bot), seconds=10, until=lambda: bot.position[0] > goal)

    return dash


def report_of(*successes):
    return Report(
        "scenario", "tree", tuple(Outcome(seed, bool(won), 60.0) for seed, won in enumerate(successes))
    )


def test_each_seed_has_an_outcome_in_the_order_given(dash):
    report = evaluate(dash, [4, 1, 0], tree=rover, workers=1)
    assert [(each.seed, each.success) for each in report.outcomes] == [(4, True), (1, False), (0, True)]
    assert report.outcomes[2].seconds < report.outcomes[0].seconds < report.outcomes[1].seconds == 10
    assert report.outcomes[0].measures == {"goal": 7}
    assert "2/3 (67%)" in str(report)


def test_the_interval_is_wilsons():
    assert report_of(*[1] * 95, *[0] * 5).interval == pytest.approx((0.8882, 0.9785), abs=1e-4)
    assert report_of(0, 0, 0).interval == pytest.approx((0, 0.5615), abs=1e-4)


def test_two_trees_are_compared_seed_by_seed(dash):
    comparison = compare(dash, rover, Running, 4, workers=1)
    assert comparison.wins == ([0, 2], [])
    assert "only rover: 2" in str(comparison)
    assert Comparison(report_of(*[1] * 9, 0, 1), report_of(*[0] * 9, 1, 1)).p_value == pytest.approx(
        22 / 1024
    )


def test_a_failure_leaves_a_recording_that_replays(dash, tmp_path):
    report = evaluate(dash, 2, tree=rover, workers=1, failures=tmp_path / "failures")
    [failure] = report.failures
    assert list((tmp_path / "failures").iterdir()) == [Path(failure.recording)]
    assert replay(failure.recording, tree=rover) is None


def test_a_crash_or_a_failed_assert_fails_that_seed_alone():
    def brittle(trial):
        assert trial.seed != 1, "one is unlucky"
        return 1 / trial.seed

    reasons = [outcome.reason for outcome in evaluate(brittle, 3, workers=1).outcomes]
    assert reasons[0].startswith("ZeroDivisionError at test_evaluation.py")
    assert reasons[1:] == ["one is unlucky", ""]


def test_deaths_are_counted_with_their_cause():
    [outcome] = evaluate(Survive(days=3), [2], tree=Running, workers=1).outcomes
    assert (outcome.success, outcome.deaths) == (False, 1)
    assert outcome.reason.removeprefix("died: ") in ("zombie", "skeleton", "spider", "creeper", "witch")


def test_any_order_is_a_scenario_and_model_calls_are_counted():
    ask = Order("dig me up a little earth", minutes=2, holding={"dirt": 2})
    honest, idle = (partial(ScriptedModel, plan) for plan in ("get 2 dirt", "say done"))
    [outcome] = evaluate(ask, [7], model=honest, workers=1).outcomes
    assert (outcome.success, outcome.model_calls) == (True, 1)
    assert "lacks dirt" in evaluate(ask, [7], model=idle, workers=1).outcomes[0].reason
    assert not evaluate(ask, [7], workers=1).successes


def dying(scenario, folder):
    """Kills its worker once on seed 2, and every time on seed 5."""

    def dying(trial):
        flag = folder / "died"
        if trial.seed == 5 or (trial.seed == 2 and not flag.exists()):
            flag.touch()
            os._exit(1)
        return scenario(trial)

    return dying


def test_processes_give_the_same_outcomes_and_a_lost_worker_loses_no_seed(dash, tmp_path):
    report = evaluate(dying(dash, tmp_path), [0, 1, 2, 3, 5], tree=rover, workers=2)
    assert report.outcomes[:4] == evaluate(dash, 4, tree=rover, workers=1).outcomes
    assert "killed its worker" in report.outcomes[4].reason


@pytest.mark.slow
def test_a_cluster_gives_the_same_outcomes_and_a_lost_worker_loses_no_seed(dash, tmp_path):
    distributed = pytest.importorskip("distributed")
    impatient = pytest.importorskip("dask").config.set({"distributed.scheduler.allowed-failures": 0})
    with (
        impatient,
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
    ):
        options = {"cluster": cluster.scheduler_address, "failures": tmp_path / "failures"}
        report = evaluate(dying(dash, tmp_path), [0, 1, 2, 3, 5], tree=rover, **options)
    local = evaluate(
        dying(dash, tmp_path), [0, 1, 2, 3], tree=rover, workers=2, failures=tmp_path / "failures"
    )
    assert report.outcomes[:4] == local.outcomes
    assert "killed its worker" in report.outcomes[4].reason


def test_results_are_saved_as_json_and_as_a_plot(tmp_path):
    comparison = Comparison(report_of(1, 1, 0), report_of(0, 0, 0))
    comparison.save(tmp_path / "results.json")
    comparison.save(tmp_path / "results.png")
    saved = json.loads((tmp_path / "results.json").read_text())
    assert (saved["version"], saved["wins"], saved["reports"][0]["median_seconds"]) == (1, [[0, 1], []], 60)
    assert Image.open(tmp_path / "results.png").width > 600


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"scenario": "iron-pikaxe"}, "iron-pickaxe"),
        ({"seeds": 0}, "from 1 to"),
        ({"seeds": 10**12}, "from 1 to"),
        ({"seeds": [1, 1]}, "twice"),
        ({"workers": 0}, "1 or more"),
        ({"difficulty": "hardcore"}, "peaceful"),
        ({"tree": rover()}, "function that makes it"),
        ({"exposed": True}, "exposed_only"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(arguments, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        evaluate(**{"scenario": "survive"} | arguments)


def test_an_order_can_end_in_a_gift_to_the_owner():
    assert evaluate(Order("give me 1 bread", minutes=1, inventory={"bread": 1}), 1, workers=1).rate == 1


def test_each_seed_gets_the_save_afresh_and_can_pick_its_own_start(tmp_path):
    def dig(trial):
        world = trial.generate()
        trial.measures["x"] = world.spawn[0]
        found = world.block((1, 64, 1))
        world.set_block((1, 64, 1), "air")
        return found == "gold_block"

    save = Save(keys=[(0, 0), (1, 0)]).set((1, 64, 1), "gold_block").write(tmp_path / "base")
    report = evaluate(dig, 5, save=save, start="anywhere", workers=1)
    assert report.rate == 1 and "on base" in report.scenario
    assert len({outcome.measures["x"] for outcome in report.outcomes}) > 2


def test_a_scenario_on_flat_land_does_not_pass_for_one_on_the_save(dash, tmp_path):
    [outcome] = evaluate(dash, 1, tree=rover, save=Save().write(tmp_path), workers=1).outcomes
    assert "flat world" in outcome.reason


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"save": "nowhere"}, "does not exist"),
        ({"start": "player"}, "give the save"),
        ({"skills": ["hop"]}, "Step"),
    ],
)
def test_a_wrong_save_or_skill_is_refused_before_any_seed(dash, options, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        evaluate(dash, 1, workers=1, **options)


def test_measures_are_averaged_over_the_seeds_that_noted_them_and_shown():
    def weigh(trial):
        trial.measures["label"] = "heavy"
        if trial.seed:
            trial.measures["logs"] = np.int64(trial.seed * 10)
        return True

    report = evaluate(weigh, 3, workers=1)
    assert report.means == json.loads(report.to_json())["means"] == {"logs": 15}
    [row] = [line for line in str(report).splitlines() if "logs" in line]
    assert re.findall(r"\d+", row) == ["15", "10", "20", "30", "2"]


def test_time_and_deaths_are_counted_across_a_restart():
    def restart(trial):
        world = trial.flat()
        bot = world.join("Bot")
        world.run(first := trial.agent(bot), seconds=1)
        first.close()
        second = trial.agent(bot)
        bot.health = 0
        world.run(second, seconds=2)

    [outcome] = evaluate(restart, 1, tree=Running, workers=1).outcomes
    assert (round(outcome.seconds), outcome.deaths) == (3, 1)


def test_a_second_evaluation_keeps_a_recording_that_it_would_change(tmp_path):
    def idle(trial, seconds):
        world = trial.flat()
        world.run(trial.agent(world.join("Bot")), seconds=seconds)

    for seconds in (1, 2):
        evaluate(partial(idle, seconds=seconds), 1, tree=Running, workers=1, failures=tmp_path)
    assert sorted(Recording(path).last for path in tmp_path.iterdir()) == [19, 39]


def test_a_skill_that_is_sent_to_a_worker_whole_serves_it_for_many_seeds():
    class Hop(Step):
        """Hop about."""

        times: int

        def run(self, ctx, job):
            yield

    def hopping(trial):
        sys.kept_from_the_last_seed = Hop  # as any cache in the worker might keep it
        return Hop(times=trial.seed).dump() == {"do": "hop", "times": trial.seed}

    assert [outcome.reason for outcome in evaluate(hopping, 4, workers=2).outcomes] == [""] * 4
