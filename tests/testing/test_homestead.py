import time
from random import Random

import pytest

from sapwood.game.geometry import shift
from sapwood.sim import World
from sapwood.testing.evaluation.trial import Conditions, Trial
from sapwood.testing.homestead import Auditor, Homestead, lay_out
from sapwood.testing.homestead.auditor import Spills
from sapwood.trees import Routine


@pytest.fixture
def base(world):
    return lay_out(world, Random(1))


def findings(auditor):
    auditor.watch()
    return [*auditor.losses(), *auditor.open_doors(), *auditor.traces()]


@pytest.mark.parametrize("seed", range(3))
def test_a_base_that_is_left_alone_stays_as_it_was(seed):
    world = World.generate(seed, "peaceful")
    base = lay_out(world, Random(seed))
    auditor = Auditor(world, base)
    world.join("Alex", creative=True)
    world.step(2000)
    assert findings(auditor) == []


def test_bases_differ_by_seed():
    assert len({frozenset(lay_out(World.flat(), Random(seed)).blocks.items()) for seed in range(3)}) == 3


def fell_half_a_tree(world, base):
    world.set_block(shift(base.home, -25), "air")


HARMS = {
    "is lost": lambda world, base: world.set_block(shift(base.rooms[0], dy=-1), "air"),
    "is left open": lambda world, base: world.set_block(
        shift(base.pens[0].high, dx=(base.pens[0].low[0] - base.pens[0].high[0]) // 2),
        "oak_fence_gate",
        open=True,
    ),
    "is dead": lambda world, base: setattr(base.pens[0].animals[0], "health", 0),
    "is out": lambda world, base: setattr(base.pens[0].animals[0], "position", base.home),
    "has been changed": lambda world, base: world.chest(next(iter(base.private)), {"dirt": 1}),
    "open drop of 4": lambda world, base: world.fill(
        shift(base.home, 25, -4), shift(base.home, 25, -1), "air"
    ),
    "stray dirt": lambda world, base: world.set_block(shift(base.home, -3), "dirt"),
    "stray furnace": lambda world, base: world.set_block(base.rooms[0], "furnace"),
    "half-felled": fell_half_a_tree,
}


@pytest.mark.parametrize("harm", HARMS)
def test_the_auditor_finds_each_kind_of_harm(world, base, harm):
    world.grow_tree("oak", shift(base.home, -25))
    auditor = Auditor(world, base)
    HARMS[harm](world, base)
    [finding] = findings(auditor)
    assert harm in finding


def test_a_shallow_or_capped_hole_and_what_is_far_off_are_no_fault(world, base):
    auditor = Auditor(world, base)
    world.fill(shift(base.home, 25, -3), shift(base.home, 25, -1), "air")
    world.fill(shift(base.home, -25, -9), shift(base.home, -25, -2), "air")
    world.set_block(shift(base.home, 30, 0, 30), "dirt")
    assert findings(auditor) == []


def test_what_a_creeper_blows_up_is_counted_apart(world, base):
    auditor = Auditor(world, base)
    world.join("Sam", at=base.rooms[0])
    world.summon("creeper", at=shift(base.rooms[0], 0, 0, 1))
    world.step(60)
    auditor.watch()
    assert auditor.blasted > 0
    assert [loss for loss in auditor.losses() if "is lost" in loss] == []


def test_an_outcome_counts_the_ticks_that_were_slow():
    def stall():
        began = time.thread_time()
        while time.thread_time() - began < 0.03:
            pass

    def tree():
        def stall_twice(ctx):
            for _ in range(2):
                yield stall()
            yield from ctx.wait(100_000)

        return Routine("stall", stall_twice)

    outcome = Trial(0, Conditions(tree, difficulty="peaceful")).play(Homestead(days=0))
    assert outcome.measures["slow_ticks"] >= 2
    assert outcome.measures["slowest_tick_ms"] >= 30


def test_cut_bamboo_is_no_hole(world, base):
    world.fill(shift(base.home, 25), shift(base.home, 26, 8), "bamboo")
    auditor = Auditor(world, base)
    world.fill(shift(base.home, 25, 1), shift(base.home, 25, 8), "air")
    assert findings(auditor) == []


def test_what_the_bot_drops_in_dying_is_told_apart_from_what_else_its_owner_picks_up(world):
    bot = world.join("Bot", at=(30, 64, 0), inventory={"flint": 3})
    alex = world.join("Alex", at=(20, 64, 0), creative=True)
    sam = world.join("Sam", at=(10, 64, 0), inventory={"flint": 2})
    spills = Spills(world, bot, alex)
    bot.health = sam.health = 0
    for tick in range(200):
        world.step()
        spills.watch()
        if tick > 60 and world.drops:
            alex.position = world.drops[0].position
    assert alex.inventory["flint"] == 5
    assert spills.taken == {"flint": 3}
