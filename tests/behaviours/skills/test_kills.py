"""The process is killed, which leaves the memory file as it stood on that tick, and is started again."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood import Agent
from sapwood.bridge.commands import Toss, Transfer
from sapwood.mind.database import MemoryFileError
from sapwood.mind.store import Store
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands

CARRIED = {"diamond": 30, "coal": 9, "oak_log": 4, "beef": 3}
OUTCOMES = {
    "give me 5 diamonds": ({"diamond": 25}, {"diamond": 5}),
    "bring me 5 diamonds": ({"diamond": 25}, {"diamond": 5}),
    "give me the coal": ({"coal": 0}, {"coal": 9}),
    "drop 5 diamonds": ({"diamond": 25}, {}),
    "deposit 5 diamonds then withdraw 2 diamonds": ({"diamond": 27}, {}),
    "deposit everything": ({"diamond": 0, "coal": 0, "oak_log": 0}, {}),
    "withdraw 5 emeralds": ({"emerald": 5}, {}),
    "cook 1 beef": ({"beef": 2, "cooked_beef": 1, "coal": 8}, {}),
    "craft 4 planks": ({"oak_log": 3, "oak_planks": 4}, {}),
}


def kill(errands, down=40):
    memory = errands.options["memory"]
    on_disk = memory.read_bytes()
    errands.agent.close()
    memory.write_bytes(on_disk)
    errands.world.step(down)
    errands.agent = Agent(errands.link, owners=["Alex"], **errands.options)


def scene(memory):
    world = World.flat(difficulty="peaceful")
    world.chest((2, 64, -2), {"emerald": 30})
    world.set_block((-2, 64, 0), "furnace")
    return Errands(world, CARRIED, alex=(2, 64, 1), memory=memory)


def survives_kills(order, folder, ticks, down):
    changes, gift = OUTCOMES[order]
    for tick in ticks:
        errands = scene(folder / f"{tick}.db")
        task = errands.order(order)
        errands.world.run(errands.agent, ticks=tick)
        ended = not task.open
        kill(errands, down)
        errands.run(1)
        assert errands.run(30, lambda agent=errands.agent: not agent.busy)
        errands.run(3)
        errands.agent.close()
        states = [each.state for each in errands.agent.tasks or [task]]
        wanted = {item: number for item, number in (CARRIED | changes).items() if number}
        found = dict(errands.bot.inventory), dict(errands.alex.inventory), states
        assert found == (wanted, gift, ["done"]), f"killed after {tick} ticks"
        if ended:
            return


@pytest.mark.parametrize("order", OUTCOMES)
def test_a_kill_as_the_goods_move_repeats_nothing(order, tmp_path):
    survives_kills(order, tmp_path, range(1, 6), down=60)


@pytest.mark.slow
@pytest.mark.parametrize("down", [1, 60])
@pytest.mark.parametrize("order", OUTCOMES)
def test_nor_does_a_kill_at_any_tick(order, down, tmp_path):
    survives_kills(order, tmp_path, count(1), down)


def test_a_gift_that_a_stranger_may_have_had_meanwhile_is_not_called_given(tmp_path):
    errands = scene(tmp_path / "memory.db")
    errands.alex.give("dirt", 36 * 64)
    thief = errands.world.join("Mallory", at=errands.alex.position)
    errands.order("give me 5 diamonds")
    assert errands.run(5, lambda: errands.bot.inventory["diamond"] == 25)
    kill(errands, down=60)
    errands.run(1)
    assert "did not see Alex pick it up" in errands.finish(errands.agent.tasks[0]).reason
    assert (thief.inventory["diamond"], errands.bot.inventory["diamond"]) == (5, 25)


def test_a_gift_that_still_lies_there_is_taken_back(tmp_path):
    errands = scene(tmp_path / "memory.db")
    errands.alex.give("dirt", 36 * 64)
    errands.order("give me 5 diamonds")
    assert errands.run(5, lambda: errands.bot.inventory["diamond"] == 25)
    kill(errands, down=60)
    errands.run(1)
    assert "took it back" in errands.finish(errands.agent.tasks[0]).reason
    assert errands.bot.inventory["diamond"] == 30


def test_nothing_is_thrown_while_the_disk_refuses_the_note(tmp_path, monkeypatch):
    def refuse(*_):
        raise MemoryFileError("The disk is full.")

    errands = scene(tmp_path / "memory.db")
    errands.alex.position = (20, 64, 0)
    commands = []
    errands.agent.context.on_command.append(lambda _, command: commands.append(type(command)))
    task = errands.order("give me 5 diamonds")
    errands.run(1)
    monkeypatch.setattr(Store, "save", refuse)
    assert "cannot write to my memory file" in errands.finish(task).reason
    assert Toss not in commands


@pytest.mark.parametrize(("order", "left"), [("withdraw 5 emeralds", 25), ("deposit 5 diamonds", 35)])
def test_the_chest_shows_what_went_when_a_death_follows_the_kill(tmp_path, order, left):
    errands = scene(tmp_path / "memory.db")
    chest = errands.world.chest((2, 64, -2))
    errands.order(order)
    assert errands.run(5, lambda: sum(chest.values()) == left)
    kill(errands)
    errands.bot.inventory.clear()
    errands.run(1)
    assert (errands.finish(errands.agent.tasks[0]).state, sum(chest.values())) == ("done", left)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(2, 40), st.integers(1, 60)), min_size=2, max_size=5))
def test_no_run_of_kills_changes_what_a_plan_of_transfers_comes_to(kills):
    with TemporaryDirectory() as folder:
        errands = scene(Path(folder, "memory.db"))
        errands.order(
            "withdraw 7 emeralds then give me 3 emeralds then deposit 2 emeralds then give me 4 coal"
        )
        for up, down in kills:
            errands.world.run(errands.agent, ticks=up)
            kill(errands, down)
        errands.run(1)
        assert errands.run(30, lambda: not errands.agent.busy)
        errands.agent.close()
    assert (errands.bot.inventory["emerald"], dict(errands.alex.inventory)) == (2, {"emerald": 3, "coal": 4})


def test_after_a_death_and_then_a_kill_it_still_goes_back_for_the_gift(tmp_path):
    errands = scene(tmp_path / "memory.db")
    errands.alex.position = (60, 64, 0)
    errands.order("give me 5 diamonds")
    assert errands.run(10, lambda: errands.bot.position[0] > 30)
    errands.bot.health = 0
    errands.world.run(errands.agent, ticks=3)
    kill(errands)
    errands.run(1)
    assert errands.finish(errands.agent.tasks[0]).state == "done"
    assert (errands.alex.inventory["diamond"], errands.bot.inventory["diamond"]) == (5, 25)


def test_a_kill_just_after_a_crop_is_cut_leaves_no_plot_bare(tmp_path):
    errands = Errands(World.flat(), {"potato": 1}, memory=tmp_path / "memory.db")
    world, plots = errands.world, [(2, 64, z) for z in range(3)]
    for x, y, z in plots:
        world.set_block((x, y - 1, z), "farmland")
        world.set_block((x, y, z), "potatoes", age=7)
    errands.order("harvest")
    assert errands.run(10, lambda: "air" in map(world.block, plots))
    kill(errands, down=40)
    errands.run(20)
    assert [world.block(pos) for pos in plots] == ["potatoes"] * 3


def test_what_is_picked_up_during_a_deposit_is_not_put_in_as_well():
    errands = Errands(World.flat(), {"dirt": 20})
    errands.world.set_block((2, 64, 0), "chest")

    def drop_one_at_its_feet(_, command):
        if isinstance(command, Transfer) and command.count == 11:
            errands.world.drop("dirt", 1, at=(0, 64, 0))
            errands.world.drops[0].ready_at = 0

    errands.agent.context.on_command.append(drop_one_at_its_feet)
    errands.does("deposit 11 dirt at 2 64 0")
    assert (errands.world.chest((2, 64, 0))["dirt"], errands.bot.inventory["dirt"]) == (11, 10)
