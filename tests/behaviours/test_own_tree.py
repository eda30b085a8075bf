"""A user's own branches and skills, in Minecraft."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from py_trees.behaviours import Running
from pydantic import BaseModel

from sapwood import Agent
from sapwood.behaviours.actions import obtain, use_on
from sapwood.behaviours.conscious import Ask, Choose, Do, Step, Work
from sapwood.behaviours.reflexes import Greet
from sapwood.behaviours.skills import Attack, Drop, Give, Obtain, Withdraw
from sapwood.behaviours.sources import Source
from sapwood.debug.recording import Recorder, replay
from sapwood.game.solver import Gathering
from sapwood.testing import ScriptedModel
from sapwood.trees import Priority, Routine, Status, Steps, Together, While, to_text
from tests.behaviours.skills.errands import Errands, plant_wood

BRANCHES = {
    "a script": lambda: Routine("chop", lambda ctx: obtain(ctx, {"oak_log": 14})),
    "a skill": lambda: Steps("chop", [Do("get 14 oak logs")]),
}


@pytest.fixture(params=BRANCHES)
def chopper(request, world):
    plant_wood(world, 4)
    errands = Errands(world)
    errands.agent.reflexes.insert(BRANCHES[request.param](), after="conscious")
    assert errands.run(30, lambda: errands.bot.inventory["oak_log"] >= 2)
    return errands


@pytest.mark.parametrize("word", ["stop", "pause"])
def test_stop_and_pause_hold_an_own_branch_until_resume(chopper, word):
    chopper.alex.say(word)
    chopper.run(2)
    logs, where = chopper.bot.inventory["oak_log"], chopper.bot.position
    chopper.alex.say("status")
    chopper.run(20)
    assert (chopper.bot.inventory["oak_log"], chopper.distance_to(where)) == (logs, pytest.approx(0, abs=0.1))
    assert f'"chop" is {"stopped" if word == "stop" else "paused"}' in chopper.said()[-1]
    assert chopper.agent.mode != "working"
    chopper.alex.say("resume")
    assert chopper.run(120, lambda: chopper.bot.inventory["oak_log"] >= 14)


def test_an_own_branch_shows_in_the_status_and_the_mode(chopper):
    chopper.alex.say("status")
    assert chopper.said()[-1].startswith("Working on chop: ")
    assert chopper.agent.mode == "working"


def test_an_order_comes_first_and_stop_then_ends_both(chopper):
    task = chopper.order("goto 0 64 -60")
    chopper.alex.say("status")
    assert 'Waiting: "chop"' in chopper.said()[-1]
    chopper.alex.say("stop")
    chopper.run(2)
    where = chopper.bot.position
    chopper.run(10)
    assert (task.state, chopper.distance_to(where)) == ("dropped", pytest.approx(0, abs=0.1))


def test_stop_starts_a_branch_afresh_and_pause_keeps_its_place(world):
    errands = Errands(world, {"apple": 9})
    errands.agent.reflexes.insert(Steps("round", [Do("drop 1 apple"), Do("goto 60 64 0")]), after="conscious")
    for word, apples in ("pause", 8), ("stop", 7):
        errands.run(3)
        errands.alex.say(word)
        errands.run(1)
        errands.alex.say("resume")
        errands.run(1)
        assert errands.bot.inventory["apple"] == apples


def test_no_lower_branch_takes_over_from_one_that_is_stopped(world):
    errands = Errands(world)
    for name, order in ("east", "goto 90 64 0"), ("west", "goto -90 64 0"):
        errands.agent.reflexes.insert(Do(order, name), before="idle")
    errands.run(2)
    errands.alex.say("stop")
    errands.run(2)
    where = errands.bot.position
    errands.run(5)
    assert errands.distance_to(where) < 0.1


def test_stop_leaves_alone_a_branch_that_has_nothing_to_do(world):
    errands = Errands(world)
    errands.agent.reflexes.insert(
        While("late", lambda ctx: ctx.tick > 100, Do("goto 9 64 0")), after="conscious"
    )
    errands.alex.say("stop")
    assert errands.run(20, lambda: errands.distance_to((9.5, 64, 0.5)) < 1)


def test_a_tree_that_is_one_branch_can_be_stopped(world):
    errands = Errands(world, tree=Do("goto 90 64 0"))
    errands.run(2)
    errands.alex.say("stop")
    errands.run(30)
    assert errands.bot.position[0] < 20


def test_chatter_does_not_starve_an_own_branch(world):
    errands, done = Errands(world), []

    def job(ctx):
        yield from ctx.wait(100)
        done.append(ctx.tick)

    errands.agent.reflexes.insert(Routine("job", job), after="conscious")
    errands.run(1)
    sam = world.join("Sam", at=(0, 64, 3), creative=True)
    for n in range(10):
        sam.say(f"nice weather {n}")
        errands.run(4)
    assert len(done) >= 8


def test_waiting_and_watching_are_not_work(world):
    body = Priority("body", [Greet(), Work(), Running("wait")])
    errands = Errands(world, tree=Together("root", [body, Routine("watch", lambda ctx: ctx.wait(9999))]))
    errands.run(1)
    errands.alex.say("hi")
    assert errands.said()[-1].endswith("Alex!")


def test_a_tree_may_take_from_a_chest_with_no_owner_about(world):
    chest, node = world.chest((2, 64, 0), {"bread": 9}), Do(Withdraw(item="bread", at=(2, 64, 0)))
    agent = Agent(world.join("Bot", at=(0, 64, 0)), tree=node)
    assert world.run(agent, seconds=10, until=lambda: node.status is Status.SUCCESS)
    assert (chest["bread"], node.result) == (8, "took 1 bread")


class DropTwo(Step):
    """Drop two things."""

    def run(self, ctx, job):
        yield from ctx.do(Drop(item="apple", count=2))
        yield from Drop(item="coal", count=2).run(ctx, job)


def test_a_skill_that_drops_two_things_drops_both(world):
    errands = Errands(world, {"apple": 5, "coal": 5}, skills=[DropTwo])
    errands.does("drop two")
    assert dict(errands.bot.inventory) == {"apple": 3, "coal": 3}


def test_what_a_called_skill_reserves_is_not_eaten(world):
    class Deliver(Step):
        """Take bread to Alex."""

        def run(self, ctx, job):
            yield from ctx.do(Give(item="bread", count=2))

    errands = Errands(world, {"bread": 2}, alex=(40, 64, 0))
    task = errands.agent.submit(Deliver())
    errands.run(1)
    errands.bot.food = 10
    assert errands.finish(task).state == "done"
    assert errands.alex.inventory["bread"] == 2


@pytest.mark.parametrize("ordered", [False, True])
def test_the_stance_of_a_skill_in_an_own_branch_holds(world, ordered):
    errands = Errands(world)
    world.time = "night"
    zombie = world.summon("zombie", at=(14, 64, 0))
    if ordered:
        errands.agent.reflexes.insert(Do(Attack(mob="zombie")), after="conscious")
    errands.run(15)
    assert (zombie.health < 20) == ordered  # Unarmed, it would sooner run.


def test_halfway_through_a_house_the_tree_shows_the_building_and_progress_only_rises(world):
    plant_wood(world, 16, west=14)
    errands, shares = Errands(world), []
    task = errands.order("build house")

    def halfway():
        shares.append(task.progress.done / (task.progress.total or 1))
        return shares[-1] >= 0.5

    assert errands.run(900, halfway)
    assert shares == sorted(shares)
    assert errands.agent.root.tip().name == "lay blocks"
    assert f"/{task.progress.total}" in to_text(errands.agent.root)


def test_a_new_source_is_planned_with_and_carried_out(world):
    steps = []

    class Bottle(Source):
        kind = "bottle"

        def ways(self, version):
            return [Gathering(self.kind, "potion", ("water",), 1.0, consumes="glass_bottle", seconds=0.1)]

        def get(self, ctx, step, total):
            steps.append(step.kind)
            while ctx.inventory["potion"] < total:
                yield from use_on(
                    ctx, "glass_bottle", next(ctx.terrain.find(["water"], ctx.me.position)), "fill it"
                )

    world.set_block((9, 63, 0), "water")
    errands = Errands(world, {"glass": 3, "crafting_table": 1}, sources=[Bottle])
    errands.does("get 2 potions")
    assert errands.bot.inventory["potion"] == 2 and steps == ["bottle"]


class Shift(BaseModel):
    logs: int


def woodcutter():
    def size(ctx):
        return Obtain(item="oak_log", count=ctx.blackboard["shift"].logs)

    options = {"east": Do("goto 9 64 9"), "west": Do("goto -9 64 9")}
    shift = [
        Ask("shift", "How many?", Shift),
        Do(size),
        Choose("where", "Where now?", options, default="east"),
    ]
    return Priority("body", [Work(), Steps("shift", shift)])


def test_questions_choices_and_submitted_tasks_replay_with_no_model(world, tmp_path):
    plant_wood(world)
    errands = Errands(world, tree=woodcutter, model=ScriptedModel(ask=[3, "west", 1]))
    Recorder(errands.agent, tmp_path / "run.rec")
    errands.run(3)
    errands.agent.submit("goto 0 64 -5")
    assert errands.run(60, lambda: errands.distance_to((-8.5, 64, 9.5)) < 1)
    errands.agent.close()
    assert replay(tmp_path / "run.rec", tree=woodcutter) is None


def test_tasks_that_the_last_release_saved_go_on_from_where_they_were(world, tmp_path):
    """0.2.0 wrote the file five blocks into the wall of its first task, with a gift waiting its turn."""
    memory = tmp_path / "bot.db"
    memory.write_bytes(gzip.decompress((Path(__file__).parent / "tasks-0.2.0.db.gz").read_bytes()))
    chest = world.chest((3, 64, 3), {})
    world.fill((8, 64, 0), (12, 64, 0), "cobblestone")
    errands = Errands(world, {"cobblestone": 35, "coal": 9, "apple": 2}, at=(9, 64, 2), memory=memory)
    assert errands.run(90, lambda: errands.agent.tasks and not errands.agent.busy)
    assert [task.state for task in errands.agent.tasks] == ["done", "done"]
    assert all(world.block((x, y, 0)) == "cobblestone" for x in range(8, 14) for y in (64, 65))
    assert (errands.bot.inventory["apple"], chest["coal"], errands.alex.inventory["coal"]) == (2, 4, 2)
    assert not errands.agent.context.claims.may_alter((22, 63, 22))


@pytest.mark.slow
def test_the_lumberjack_type_checks_and_a_slip_in_one_of_its_lambdas_is_caught(tmp_path):
    root = Path(__file__).parents[2]
    source = (root / "examples" / "11_lumberjack.py").read_text()
    (tmp_path / "right.py").write_text(source)
    (tmp_path / "wrong.py").write_text(source.replace("ctx.senses.night", "ctx.senses.nihgt"))
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "right.py", tmp_path / "wrong.py"]
    errors = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.splitlines()[:-1]
    assert len(source.splitlines()) < 50
    assert len(errors) == 1
    assert "wrong.py" in errors[0] and "nihgt" in errors[0]
