import os
import random
import subprocess
import sys
import time

import msgspec
import pytest

from sapwood.bridge.commands import Dig, Look, Use
from sapwood.bridge.events import BlockChanged, Joined, Left, Said
from sapwood.errors import SapwoodError
from sapwood.game.terrain import UNKNOWN
from sapwood.sim import World
from tests.sim.play import do, scene


class Ticker:
    def __init__(self, thinking=False):
        self.thinking, self.ticks = thinking, 0

    def tick(self):
        self.ticks += 1


def test_a_flat_world_is_grass_at_noon_and_fills_include_their_corners():
    world = World.flat()
    world.fill((4, 66, 4), (0, 64, 0), "stone")
    assert [world.block((0, y, 0)) for y in (62, 63, 64, 66, 67)] == [
        "dirt",
        "grass_block",
        "stone",
        "stone",
        "air",
    ]
    assert (world.block((4, 66, 4)), world.block((5, 66, 4)), world.time) == ("stone", "air", 6000)


def test_whole_coordinates_mean_the_middle_of_a_cell():
    _, bot = scene(at=(-3, 64, 2))
    assert bot.position == (-2.5, 64, 2.5)
    bot.position = (1.25, 70, 8)
    assert bot.position == (1.25, 70, 8.5)


def test_the_inventory_is_a_live_count_that_can_be_assigned():
    _, bot = scene({"bread": 70})
    inventory = bot.inventory
    bot.inventory["bread"] -= 10
    bot.give("iron_sword", 2)
    assert inventory == {"bread": 60, "iron_sword": 2}
    assert inventory["diamond"] == 0
    assert "diamond" not in inventory


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: world.fill((0, 64, 0), (1, 64, 1), "cobbelstone"), "did you mean cobblestone"),
        (lambda world: world.drop("Bread", at=(0, 64, 0)), "did you mean bread"),
        (lambda world: world.summon("zombi", at=(0, 64, 0)), "did you mean zombie"),
        (lambda world: world.grow_tree("brich", at=(0, 64, 0)), "did you mean birch"),
        (lambda world: world.join("Alex", inventory={"iron_pick": 1}), "iron_pickaxe"),
        (lambda world: world.join("Alex", inventory={"dirt": 9999}), "will not fit"),
        (lambda world: world.join("Alex", inventory={"dirt": -1}), "whole number"),
        (lambda world: world.join("bot"), "already in this world"),
        (lambda world: world.join("two words"), "not a player's name"),
        (lambda world: world.join("Alex", at=(0, 64)), "three numbers"),
        (lambda world: world.summon("cow", at=(float("nan"), 64, 0)), "three numbers"),
        (lambda world: world.fill((0, 0, 0), (9999, 99, 9999), "air"), "at most"),
        (lambda world: world.fill((0, 0, 0), (0, 999, 0), "air"), "between y=-64"),
        (lambda world: world.chest((0, 63, 0)), "holds no items"),
        (lambda world: world.run(), "seconds= or ticks="),
        (lambda world: World.generate(1, difficulty="hardcore"), "easy, normal, hard"),
    ],
)
def test_a_mistake_is_refused_with_its_fix_and_changes_nothing(mistake, message):
    world, bot = scene()
    with pytest.raises(SapwoodError, match=message):
        mistake(world)
    assert world.entities == [bot]


def test_run_ticks_every_agent_and_says_whether_the_condition_held():
    world, agents = World.flat(), [Ticker(), Ticker()]
    assert world.run(*agents, seconds=5, until=lambda: world.tick == 30)
    assert not world.run(*agents, ticks=10, until=lambda: False)
    assert [world.tick, *(agent.ticks for agent in agents)] == [40, 40, 40]


def test_the_world_keeps_to_real_time_while_an_agent_thinks():
    start = time.monotonic()
    World.flat().run(Ticker(thinking=True), ticks=4)
    assert time.monotonic() - start >= 0.19


def test_a_body_knows_only_what_is_in_view_and_forgets_what_it_leaves():
    world, bot = scene()
    near, far = world.summon("cow", at=(40, 64, 0)), world.summon("cow", at=(300, 64, 0))
    assert [entity.id for entity in bot.sense().entities] == [near.id]
    assert (bot.terrain.name((40, 63, 0)), bot.terrain.state(300, 63, 0)) == ("grass_block", UNKNOWN)
    bot.position = (290, 64, 0)
    assert [entity.id for entity in bot.sense().entities] == [far.id]
    assert (bot.terrain.name((300, 63, 0)), bot.terrain.state(40, 63, 0)) == ("grass_block", UNKNOWN)


def test_far_chunks_are_put_away_and_come_back_as_they_were_left():
    world, bot = scene()
    world.chest((2, 64, 0), {"diamond": 3})
    for x in range(0, 8000, 16):
        bot.position = (x, 64, 0)
        world.step()
    assert len(world.terrain.columns) < 200
    assert (0, 0) not in world.terrain.columns
    assert world.chest((2, 64, 0)) == {"diamond": 3}


def test_what_has_not_changed_is_the_same_object_in_the_next_snapshot():
    world, bot = scene({"bread": 1})
    world.drop("stick", at=(9, 64, 0))
    world.step(5)
    before = bot.sense()
    world.step()
    after = bot.sense()
    assert after.inventory is before.inventory
    assert after.entities is before.entities
    assert after.players is before.players


def test_players_hear_of_each_other():
    world, bot = scene()
    alex = world.join("Alex", creative=True)
    alex.say("hello")
    alex.say("psst", to="Bot")
    assert bot.sense().players == ("Alex",)
    alex.close()
    world.set_block((1, 64, 0), "stone")
    senses = bot.sense()
    assert senses.events == (Left("Alex"), BlockChanged((1, 64, 0), 0, 1))
    assert (senses.players, senses.entities) == ((), ())
    assert [event for _, event in world.log][1:4] == [
        Joined("Alex"),
        Said("Alex", "hello"),
        Said("Alex", "psst", True),
    ]
    assert world.chat == [("Alex", "hello"), ("Alex", "psst")]


def test_a_player_whom_nobody_senses_does_not_pile_up_events():
    world, bot = scene()
    alex = world.join("Alex", creative=True)
    for _ in range(2400):
        bot.swing()
        alex.start(Look((0, 0, 0)))
        world.step()
    senses = alex.sense()
    assert len(senses.events) < 300
    assert len(senses.results) < 300


def test_a_scripted_player_walks_round_a_wall_and_hands_over_a_gift():
    world, bot = scene()
    alex = world.join("Alex", at=(12, 64, 0), inventory={"bread": 2}, creative=True)
    world.fill((6, 64, -3), (6, 66, 3), "stone")
    alex.walk_to((3, 64, 0))
    world.run(seconds=6)
    alex.toss("bread", 2, toward=bot)
    assert world.run(seconds=3, until=lambda: bot.inventory["bread"] == 2)


def test_the_server_keeps_a_protected_block():
    world, bot = scene()
    world.protect((0, 0, 0), (5, 100, 5))
    assert do(world, bot, Dig((1, 63, 0))) == "refused"
    assert do(world, bot, Dig((-1, 63, 0))) is None
    assert world.block((1, 63, 0)) == "grass_block"
    world.chest((0, 64, 2), {"coal": 1})
    assert do(world, bot, Use((0, 64, 2))) == "refused"


def eventful_night(chunk_order):
    """The log of a night in which a player digs and is blown up, after chunks were made in some order."""
    world = World.generate(seed=3)
    keys = [(x, z) for x in range(-4, 5) for z in range(-4, 5)]
    for key in random.Random(chunk_order).sample(keys, 20 * chunk_order):
        world.terrain.column(key)
    world.time = "midnight"
    bot = world.join("Bot", inventory={"bread": 3, "iron_sword": 1, "torch": 9})
    x, y, z = world.spawn
    world.grow_tree("oak", at=(x + 3, y, z))
    for mob in ("creeper", "skeleton", "witch", "sheep"):
        world.summon(mob, at=(x, y + 2, z + 2))
    do(world, bot, Dig((x, y - 1, z)))
    world.run(ticks=2500)
    return msgspec.json.encode([list(world.log), [thing.describe() for thing in world.entities]]).decode()


def test_a_seed_gives_one_log_whatever_the_process_the_hash_seed_and_the_order_of_chunks():
    program = "import sys, tests.sim.test_world as t; print(t.eventful_night(int(sys.argv[1])), end='')"
    logs = [
        subprocess.run(
            [sys.executable, "-c", program, order],
            env={**os.environ, "PYTHONHASHSEED": order, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            check=True,
            text=True,
        ).stdout
        for order in "13"
    ]
    assert logs[0] == logs[1] == eventful_night(0)
    assert all(word in logs[0] for word in ("died", "explode", "blockchanged"))
