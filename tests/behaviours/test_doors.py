"""Doors, gates and hatches end as the bot found them."""

from random import Random

import pytest

from sapwood import Agent
from sapwood.bridge.commands import Use
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands, build_house, startled_at

GATE, DOOR, HATCH = (4, 64, 0), (16, 64, 0), (2, 63, 0)


@pytest.fixture
def world():
    return World.flat(difficulty="peaceful")


def is_open(world, pos):
    return world.properties(pos)["open"] == "true"


def build_pen(world, *, open=False):
    world.fill((4, 64, -2), (8, 64, 2), "oak_fence")
    world.fill((5, 64, -1), (7, 64, 1), "air")
    world.set_block(GATE, "oak_fence_gate", facing="east", open=open)
    return GATE, "goto 7 64 0"


def build_hut(world, door="oak_door"):
    world.fill((4, 63, -2), (8, 67, 2), "stone_bricks")
    world.fill((5, 64, -1), (7, 66, 1), "air")
    world.fill(GATE, (4, 65, 0), "air")
    world.set_block(GATE, door, facing="east")
    return GATE, "goto 7 64 0"


def build_cellar(world, half="top"):
    world.fill((-3, 57, -3), (3, 63, 3), "stone_bricks")
    world.fill((-2, 58, -2), (2, 60, 2), "air")
    world.fill((2, 58, 0), (2, 62, 0), "ladder", facing="west")
    world.set_block(HATCH, "oak_trapdoor", facing="west", half=half)
    return HATCH, "goto -1 58 0"


def stop(errands):
    errands.alex.say("stop")


def call_back(errands):
    errands.alex.say("stop")
    errands.alex.say("come")


def kill(errands):
    errands.bot.health = 0
    errands.alex.say("stop")


def crash(errands):
    memory = errands.options["memory"]
    on_disk = memory.read_bytes()
    errands.agent.close()
    memory.write_bytes(on_disk)
    errands.world.step(5)
    errands.agent = Agent(errands.link, owners=["Alex"], **errands.options)
    errands.alex.say("stop")


@pytest.mark.parametrize("build", [build_pen, build_hut, build_cellar])
@pytest.mark.parametrize("interrupt", [stop, call_back, kill, crash])
@pytest.mark.parametrize("delay", [0, 4, 9])
def test_what_it_opened_is_shut_again_whatever_interrupts_it(world, tmp_path, build, interrupt, delay):
    door, order = build(world)
    errands = Errands(world, memory=tmp_path / "memory.db")
    errands.alex.say(order)
    assert errands.run(10, lambda: is_open(world, door))
    world.run(errands.agent, ticks=delay)

    interrupt(errands)
    errands.run(15)

    assert not is_open(world, door)
    errands.agent.close()


def test_a_gate_is_shut_after_a_reflex_and_the_errand_is_finished():
    for tick in range(15, 40, 3):
        world = World.flat(difficulty="peaceful")
        gate, order = build_pen(world)
        Errands(world, tree=startled_at(tick)).does(order)
        assert not is_open(world, gate)


@pytest.mark.parametrize("build", [build_pen, build_hut])
def test_it_can_be_sent_to_stand_in_a_doorway_and_still_shuts_the_door(world, build):
    door, _ = build(world)
    errands = Errands(world)
    errands.does("goto 4 64 0")
    errands.run(5)
    assert not is_open(world, door)


def test_a_gate_that_a_player_left_open_stays_open(world):
    gate, order = build_pen(world, open=True)
    errands = Errands(world)
    errands.does(f"{order} then come")
    errands.run(5)
    assert is_open(world, gate)


def test_a_door_that_it_is_told_to_open_stays_open_though_it_goes_through(world):
    build_house(world)
    errands = Errands(world)
    errands.does("goto 12 64 0 then open door then come")
    errands.run(5)
    assert is_open(world, DOOR)


def test_a_gate_that_a_player_shuts_and_opens_again_is_theirs(world):
    gate, order = build_pen(world)
    errands = Errands(world)
    errands.alex.say(order)
    assert errands.run(10, lambda: is_open(world, gate))

    for now_open in False, True:
        world.set_block(gate, "oak_fence_gate", facing="east", open=now_open)
    errands.run(10)

    assert is_open(world, gate)


def test_an_open_door_that_is_in_the_way_is_shut_and_opened_again(world):
    world.fill((-1, 63, -1), (8, 66, 1), "stone_bricks")
    world.fill((0, 64, 0), (7, 65, 0), "air")
    world.set_block(GATE, "oak_door", facing="north", open=True)
    Errands(world).does("goto 7 64 0")
    assert is_open(world, GATE)


@pytest.mark.parametrize("seed", range(4))
def test_no_animal_gets_out_of_a_crowded_pen(seed):
    world, chance = World.flat(seed, difficulty="peaceful"), Random(seed)
    gate, order = build_pen(world)
    herd = [world.summon(chance.choice(["cow", "chicken"]), (5 + n % 2, 64, n % 3 - 1)) for n in range(18)]
    errands = Errands(world)

    for _ in range(3):
        errands.does(f"{order} then come")

    assert not is_open(world, gate)
    assert all(animal.position[0] > 4.5 for animal in herd)


def test_a_pen_is_entered_on_a_server_that_is_slow_to_work_the_gate(world):
    gate, order = build_pen(world)
    world.summon("cow", (7, 64, 1))
    errands = Errands(world)
    errands.link.late(Use, ticks=30, times=None)
    errands.does(order)
    assert not is_open(world, gate)


@pytest.mark.parametrize("half", ["top", "bottom"])
def test_a_cellar_is_entered_and_left_by_its_hatch(world, half):
    hatch, order = build_cellar(world, half)
    errands = Errands(world)
    for errand in order, "goto 8 64 0":
        errands.does(errand)
        assert not is_open(world, hatch)


def test_a_hatch_is_not_opened_under_someone(world):
    _, order = build_cellar(world)
    errands = Errands(world, alex=(2, 64, 0))
    assert "standing on the hatch" in errands.cannot(order)
    assert errands.alex.position[1] == 64


@pytest.mark.parametrize("inside", ["stone_button", "stone_pressure_plate"])
def test_an_iron_door_is_opened_by_its_button_or_its_plate(world, inside):
    door, order = build_hut(world, "iron_door")
    world.set_block((3, 65, 1), "stone_button", face="wall", facing="west")
    if inside == "stone_button":
        world.set_block((5, 65, 1), inside, face="wall", facing="east")
    else:
        world.set_block((5, 64, 0), inside)
    errands = Errands(world)

    errands.does(f"{order} then come")
    errands.run(2)

    assert not is_open(world, door)


def test_an_iron_door_with_a_lever_is_left_open_only_while_it_is_inside(world):
    door, order = build_hut(world, "iron_door")
    world.set_block((3, 65, 1), "lever", face="wall", facing="west")
    errands = Errands(world)

    errands.does(order)
    errands.run(30)
    assert errands.distance_to((7.5, 64, 0.5)) < 1

    errands.does("come")
    assert not is_open(world, door)


def test_an_iron_door_whose_button_is_on_the_far_side_is_a_wall(world):
    _, order = build_hut(world, "iron_door")
    world.set_block((5, 65, 1), "stone_button", face="wall", facing="east")
    assert "no way" in Errands(world).cannot(order)
