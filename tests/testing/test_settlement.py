import pytest

from sapwood.game import blocks
from sapwood.game.blueprints import Design
from sapwood.sim import World
from sapwood.sim.explosion import blast
from sapwood.testing.evaluation.trial import Trial
from sapwood.testing.homestead import Auditor, Base, Settlement
from sapwood.testing.homestead.settlement_auditor import SettlementAuditor

STORE, OTHER, GATE = (1, 64, 2), (5, 64, 2), (13, 64, 6)


@pytest.fixture
def place():
    """All that the six lines ask for, laid by hand."""
    world = World.flat(difficulty="peaceful")
    world.join("Alex", at=(-9, 64, -9), creative=True).sense()
    holding = SettlementAuditor(world, "cow")
    world.step()
    house = Design().draw().cells((0, 63, 0))
    for pos, state in sorted(house.items(), key=lambda cell: not blocks.SOLID[cell[1]]):
        world.players["Alex"].level.set_block(pos, state)
    world.chest(STORE, {"oak_log": 32})
    world.chest(OTHER, {"bone": 3})
    world.fill((10, 64, 0), (16, 64, 6), "oak_fence")
    world.fill((11, 64, 1), (15, 64, 5), "air")
    world.set_block(GATE, "oak_fence_gate")
    for baby in False, False, True:
        world.summon("cow", (13, 64, 3), baby=baby)
    world.fill((0, 63, 14), (6, 63, 20), "farmland", moisture=7)
    world.set_block((3, 63, 13), "water")
    world.set_block((3, 63, 21), "water")
    for age in 7, 0:
        world.fill((0, 64, 14), (6, 64, 20), "wheat", age=age)
    world.step()
    holding.watch()
    return world, holding


def test_a_whole_place_wants_nothing(place):
    assert list(place[1].wants()) == []


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (lambda world: world.set_block((0, 65, 2), "air"), "the house is not closed"),
        (lambda world: world.set_block((3, 66, 3), "dirt"), "differs from its blueprint"),
        (lambda world: world.fill((0, 64, 14), (6, 64, 14), "air"), "42 of 49 plots"),
        (lambda world: world.set_block((3, 63, 13), "dirt"), "the field is dry"),
        (lambda world: world.set_block((10, 64, 3), "air"), "no pen with a whole fence"),
        (lambda world: setattr(world.mobs[-1], "position", (30, 64, 30)), "no bred cow"),
        (lambda world: world.chest(OTHER, {"stick": 1}), "wood in more than one chest"),
    ],
)
def test_what_is_amiss_is_found(place, spoil, finding):
    world, holding = place
    spoil(world)
    [found] = holding.wants()
    assert finding in found


def test_a_branch_of_a_new_tree_is_no_half_felled_one():
    world = World.flat()
    alex = world.join("Alex", at=(-9, 64, -9), creative=True)
    world.fill((5, 64, 0), (5, 66, 0), "oak_log")
    auditor = Auditor(world, Base((0, 64, 0), (0, 64, 0)))
    alex.sense()
    world.step()
    world.fill((5, 64, 0), (5, 66, 0), "air")
    world.fill((4, 64, 0), (4, 66, 0), "oak_log")
    world.set_block((5, 67, 0), "oak_log")
    auditor.watch()
    assert list(auditor.traces()) == []
    world.set_block((4, 64, 0), "air")
    assert list(auditor.traces()) == ["a half-felled tree hangs at 5 67 0"]


def test_a_crater_that_is_filled_in_holds_no_stray_block():
    world = World.flat()
    alex = world.join("Alex", at=(-20, 64, -20), creative=True)
    auditor = Auditor(world, Base((0, 64, 0), (0, 64, 0)))
    world.step()
    blast(alex.level, (0.5, 64, 0.5), 3)
    auditor.watch()
    assert world.block((0, 63, 0)) == "air"
    world.step(100)
    world.fill((0, 62, 0), (0, 64, 0), "dirt")
    assert list(auditor.traces()) == ["there is a stray dirt at 0 64 0"]


@pytest.mark.slow
def test_five_days_make_a_settlement():
    outcome = Trial(8).play(Settlement(days=5))
    assert outcome.success, outcome.reason
