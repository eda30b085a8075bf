"""Standing jobs, following that resumes, and learnt orders."""

import json
import sqlite3

import pytest

from sapwood import Agent
from sapwood.behaviours.conscious import Trigger, Unclear
from sapwood.behaviours.conscious.plans.standing import MOST_JOBS
from sapwood.behaviours.conscious.plans.trigger import read_trigger
from sapwood.behaviours.skills import When
from sapwood.behaviours.skills.triggers import TRIGGERS
from sapwood.debug import Recorder, replay
from sapwood.sim import World
from sapwood.testing import ScriptedModel
from sapwood.trees import to_text
from tests.behaviours.skills.errands import Errands, plant_wood

CHEST, OTHER = (-2, 64, 0), (-2, 64, 4)


@pytest.fixture
def e(tmp_path):
    errands = Errands(World.flat(difficulty="peaceful"), {"apple": 9}, memory=tmp_path / "memory.db")
    yield errands
    errands.agent.close()


def restart(e, owners=("Alex",)):
    e.agent.close()
    e.agent = Agent(e.link, owners=owners, **e.options)
    e.run(1)


def times(e, text):
    return sum(line.count(text) for line in e.said() if not line.startswith(("OK", "Done", "Job", "I ")))


def test_a_stock_holds_against_a_player_who_empties_the_chest(e):
    plant_wood(e.world, 4)
    chest = e.world.chest(CHEST, {"oak_log": 2})
    e.does("use this chest")
    e.does("keep 6 logs in chest")
    assert e.run(90, lambda: chest["oak_log"] == 6)
    said = len(e.said())
    chest["oak_log"] = 0
    restart(e)
    assert e.run(150, lambda: chest["oak_log"] == 6)
    assert len(e.said()) == said


def test_two_stocks_do_not_raid_each_other(e):
    plant_wood(e.world, 2)
    one, other = e.world.chest(CHEST, {"oak_log": 4}), e.world.chest(OTHER, {})
    e.does("use these chests")
    e.does("keep 3 logs in chest at -2 64 0")
    e.does("keep 3 logs in chest at -2 64 4")
    assert e.run(90, lambda: other["oak_log"] == 3)
    assert one["oak_log"] == 3


def test_it_keeps_a_stock_on_itself_and_an_order_goes_first(e):
    plant_wood(e.world, 2)
    e.does("keep 4 logs")
    assert e.run(20, lambda: e.bot.inventory["oak_log"])
    assert "● job 1: keep 4 log on me" in to_text(e.agent.root)
    e.does("give me 1 apple")
    assert e.bot.inventory["oak_log"] < 4
    assert e.run(60, lambda: e.bot.inventory["oak_log"] >= 4)


def test_a_stock_ordered_before_its_chest_is_placed_waits_for_it(e):
    e.bot.inventory["chest"] += 1
    e.order("goto 5 64 0 then place chest at 7 64 0")
    e.does("keep 2 apples in the chest")
    assert e.run(30, lambda: e.agent.context.land.chests.plain((7, 64, 0))["apple"] == 2)


def test_chores_wait_for_the_morning_where_there_are_monsters(world):
    e = Errands(world, {"apple": 9})
    chest = e.world.chest(CHEST, {})
    e.agent.reflexes.remove("shelter")
    e.world.time = 23_000
    e.does("keep 2 apples in chest")
    assert not e.run(15, lambda: chest["apple"])
    assert e.run(20, lambda: chest["apple"] == 2)


def test_a_daily_job_runs_once_a_day_even_across_a_restart_or_late(e):
    e.does("every evening give me 1 apple then say dusk")
    e.world.time = 11_900
    e.run(30)
    restart(e)
    e.run(30)
    assert (e.alex.inventory["apple"], times(e, "dusk")) == (1, 1)
    e.world.time = 1000
    e.run(3)
    e.order("follow me")
    for e.world.time in (12_100, 1000):
        e.run(3)
    assert e.alex.inventory["apple"] == 1
    e.alex.say("stop")
    assert e.run(45, lambda: e.alex.inventory["apple"] == 2)


def test_a_condition_runs_its_job_once_each_time_that_it_comes_to_hold(e):
    e.does("when it is night, say boo")
    for e.world.time in (13_000, 14_000, 1000, 13_000):
        e.run(12)
    assert times(e, "boo") == 2


def test_a_job_that_lessens_its_count_goes_on_until_that_is_met(e):
    chest = e.world.chest(CHEST, {})
    e.does("when you have over 5 apples, deposit 2 apples")
    e.run(45)
    assert (chest["apple"], e.bot.inventory["apple"]) == (4, 5)


def test_it_watches_a_chest_and_for_players(e):
    e.world.chest(CHEST, {"bread": 1})
    e.does("when the chest has under 3 bread then say low")
    e.does("whenever someone joins say welcome")
    e.does("when Sam is near, say boo")
    e.run(15)
    assert [times(e, word) for word in ("low", "welcome", "boo")] == [1, 0, 0]
    e.world.join("Sam", at=(1, 64, 1))
    e.run(8)
    assert [times(e, word) for word in ("low", "welcome", "boo")] == [1, 1, 1]


def test_an_endless_job_ends_with_its_condition_and_holds_no_other_up(e):
    e.does("when night, guard here")
    e.world.time = 13_000
    e.run(5)
    e.does("when over 8 apples, give me 1 apple")
    assert e.run(15, lambda: e.alex.inventory["apple"] and e.agent.mind.tasks.primary.text.endswith("guard"))
    e.world.time = 1000
    assert e.run(15, lambda: not e.agent.busy)


def test_a_failing_job_backs_off_says_so_once_and_repeats_no_finished_step(e):
    e.world.time = 0
    e.does("when day, give me 1 apple then give me 1 diamond")
    e.run(200)
    assert [task.state for task in e.agent.tasks[1:]] == ["blocked"] * 3
    assert sum("no diamond" in line for line in e.said()) == 1
    assert "no diamond" in e.does("jobs").reason
    e.bot.inventory["diamond"] += 1
    assert e.run(260, lambda: e.alex.inventory["diamond"])
    assert e.alex.inventory["apple"] == 1


def test_stop_rests_the_jobs_until_resume(e):
    plant_wood(e.world, 3)
    e.does("keep 9 logs")
    e.run(4)
    e.alex.say("stop")
    e.run(60)
    assert e.bot.inventory["oak_log"] < 9 and "cancel job 1" in " ".join(e.said())
    e.alex.say("resume")
    assert e.run(90, lambda: e.bot.inventory["oak_log"] >= 9)


def test_jobs_are_listed_shown_in_the_tree_and_cancelled(e):
    for order in (
        "keep 2 apples",
        "every morning come",
        "when hurt, come",
        "when hungry, come",
        "keep 3 apples",
    ):
        e.does(order)
    assert "job 2: every morning come" in to_text(e.agent.root)
    assert e.does("jobs").reason.count("Job ") == 4
    assert "2 or 3 or 4" in e.cannot("cancel the come job")
    assert "no such job" in e.cannot("cancel job 9")
    e.does("cancel job 2")
    e.does("cancel the apples job")
    restart(e)
    assert [job.number for job in e.agent.standing] == [3, 4]
    e.does("cancel all jobs")
    assert "standing jobs" not in to_text(e.agent.root)


def test_there_is_a_limit(e):
    for count in range(MOST_JOBS):
        e.agent.submit(f"when over {count + 20} dirt, come", quiet=True)
    e.run(1)
    assert f"{MOST_JOBS} jobs" in e.cannot("every evening come")


def test_only_owners_have_jobs(e):
    e.world.join("Sam", at=(5, 64, 5)).say("every morning come")
    e.does("every evening come")
    e.does("learn supper: eat")
    assert len(e.agent.standing) == 1
    restart(e, owners=["Sam"])
    assert not e.agent.standing and not list(e.agent.learnt)


def test_a_whispered_job_is_not_listed_aloud(e):
    e.alex.say("every evening goto 77 64 77", to="Bot")
    e.run(1)
    assert e.does("jobs").reason == "Job 1: private."


def test_a_damaged_job_costs_only_itself(e):
    e.does("every evening come")
    e.does("every morning come")
    e.agent.close()
    with sqlite3.connect(e.options["memory"]) as file:
        where = "where shelf = 'standing jobs' and key = '1'"
        assert json.loads(file.execute(f"select value from shelves {where}").fetchone()[0])["version"] == 1
        file.execute(f"update shelves set value = '{{' {where}")
    file.close()
    restart(e)
    assert [job.text for job in e.agent.standing] == ["every morning come"]


def test_a_run_with_jobs_and_learnt_orders_replays(world, tmp_path):
    world.chest(CHEST, {})
    e = Errands(world, {"apple": 9})
    Recorder(e.agent, tmp_path / "jobs.rec")
    for order in "learn treat: give me 1 apple", "when day, treat", "keep 2 apples in chest":
        e.does(order)
    assert e.run(20, lambda: e.bot.inventory["apple"] == 6 and not e.agent.busy)
    e.agent.close()
    assert replay(tmp_path / "jobs.rec") is None


def test_a_user_adds_a_condition(world, tmp_path):
    class High(Trigger):
        wordings = ("above y {level}",)
        level: int

        def holds(self, ctx):
            return ctx.me.position[1] > self.level

    e = Errands(world, skills=[When.knowing(High)], memory=tmp_path / "memory.db")
    e.does("when you are above y 70, say high")
    e.does("when above y 60 say low")
    e.run(5)
    assert (times(e, "high"), times(e, "low")) == (0, 1)
    del e.options["skills"]
    restart(e)
    assert len(e.agent.standing) == 2 and "cannot do job 1" in " ".join(e.said())


@pytest.mark.parametrize(
    ("text", "condition", "rest"),
    [
        ("it gets dark go home", "night", "go home"),
        ("you're hungry get food", "hungry", "get food"),
        ("your inventory is full, then deposit everything", "inventory full", "deposit everything"),
        ("I am near say hi, you", "me is near", "say hi, you"),
        ("you run out of torches, get 8 torches", "under 1 torch in inventory", "get 8 torches"),
        ("fewer than 5 iron ingots get 5 coal", "under 5 iron ingot in inventory", "get 5 coal"),
        ("the chest at 1, 64, 2 has over 9 dirt: come", "over 9 dirt in the chest at 1 64 2", "come"),
    ],
)
def test_a_condition_is_parted_from_its_order(text, condition, rest):
    trigger, left = read_trigger(TRIGGERS, text)
    assert (str(trigger), left) == (condition, rest)


@pytest.mark.parametrize(
    "line",
    [
        "when I am hungry, come",
        "when zombies are near, come",
        "when will you be done",
        "when I have no bread, come",
    ],
)
def test_what_it_cannot_watch_for_is_no_job(e, line):
    with pytest.raises(Unclear):
        e.agent.conscious.repertoire.parse(line)


def test_a_model_sets_a_job_and_uses_a_learnt_order(world):
    plans = [{"do": "when", "condition": "day", "then": "say hi"}], [{"do": "treat", "count": "2"}]
    model = ScriptedModel(*({"steps": steps, "say": ""} for steps in plans))
    e = Errands(world, {"apple": 9}, model=model)
    e.does("learn treat: give me $count apples")
    e.does("be a dear and greet the daylight")
    e.does("spoil me twice over")
    assert [job.text for job in e.agent.standing] == ["when day, say hi"]
    assert e.alex.inventory["apple"] == 2


def test_following_resumes_after_an_errand_and_a_restart_until_it_is_replaced(e):
    e.order("follow me")
    e.run(2)
    e.does("goto 15 64 0")
    restart(e)
    assert e.run(15, lambda: e.distance_to(e.alex) < 5)
    e.order("goto 15 64 0")
    guard = e.order("guard here")
    e.run(15)
    e.does("give me 1 apple")
    assert e.run(15, lambda: e.distance_to((15, 64, 0)) < 6)
    assert e.agent.mind.tasks.open == [guard]
    e.alex.say("stop")
    assert e.run(5, lambda: not e.agent.busy)


@pytest.mark.parametrize(("order", "apples"), [("follow me", 1), ("guard here", 1), ("stay", 0)])
def test_an_order_with_no_end_gives_way_to_a_when_unless_it_is_stay_and_owns_up_to_the_rest(e, order, apples):
    e.does("when it is night, give me 1 apple")
    e.does("every night give me 2 apples")
    task = e.order(order)
    e.world.time = 14_000
    e.run(12)
    assert e.alex.inventory["apple"] == apples
    assert e.agent.mind.tasks.primary is task
    assert sum('waits until you say "stop"' in line for line in e.said()) == 1


def test_a_learnt_order_takes_parameters_lasts_and_can_be_forgotten(e):
    e.does("learn treat COUNT ITEM: give me COUNT ITEM then say enjoy")
    e.does("learn tea time: treat 2 apples then treat 1 apple")
    restart(e)
    e.does("tea time")
    assert (e.alex.inventory["apple"], times(e, "enjoy")) == (3, 2)
    assert "treat COUNT ITEM: give me COUNT ITEM" in e.does("jobs").reason
    e.does("forget treat")
    with pytest.raises(Unclear):
        e.agent.conscious.repertoire.parse("tea time")


def test_work_that_needs_a_forgotten_order_fails_and_says_why(e):
    e.does("learn one: give me 1 apple")
    e.does("learn two: one")
    e.does("when night, two")
    e.order("goto 20 64 0")
    queued = e.order("two")
    e.does("forget one")
    assert e.finish(queued).state == "blocked"
    e.does("forget two")
    e.world.time = 13_000
    e.run(5)
    assert "I have forgotten two" in e.does("jobs").reason


def test_a_stock_needs_the_container_that_it_names(e):
    assert "no chest nearby" in e.cannot("keep 5 logs in the barrel")
    assert "no chest at 9 70 9" in e.cannot("keep 5 logs in chest at 9 70 9")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("learn loop: come then loop", "call itself"),
        ("learn one: two", "call itself"),
        ("learn come: eat", "already means"),
        ("learn stop: eat", "already means"),
        ("learn get wood: eat", "already means"),
        ("learn odd $x: blorp $x", "blorp"),
        ("learn long: " + " then ".join(["two"] * 25), "over 40 steps"),
    ],
)
def test_a_bad_lesson_is_refused(e, line, why):
    e.does("learn one: come")
    e.does("learn two: one")
    assert why in e.cannot(line)
    assert [each.orders for each in e.agent.learnt] == ["come", "one"]
