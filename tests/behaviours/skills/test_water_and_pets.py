"""Fishing, boats and taming, by order."""

import pytest

from sapwood.bridge.commands import Equip, Row, Use
from sapwood.bridge.senses import Stack
from sapwood.debug import Recorder, replay
from sapwood.game.fishing import FISH
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands
from tests.sim.play import do


def pond(inventory, depth=0, size=8):
    world = World.flat()
    world.fill((6, 61, 0), (5 + size, 63, size - 1), "air")
    world.fill((6, 61, 0), (5 + size, 63 - depth, size - 1), "water")
    return Errands(world, inventory)


def sea(inventory, width=120, **options):
    world = World.flat()
    world.fill((6, 61, -100), (5 + width, 63, 100), "water")
    errands = Errands(world, inventory, **options)
    errands.rowed = []
    errands.agent.context.on_command.append(
        lambda _, each: isinstance(each, Row) and errands.rowed.append(each)
    )
    return errands


def named(errands, *names):
    return [thing for thing in errands.world.entities if thing.name in names]


@pytest.mark.parametrize(("depth", "size"), [(0, 8), (1, 8), (0, 2)])
def test_it_fishes_from_the_bank_until_it_has_caught_enough(depth, size):
    errands = pond({"fishing_rod": 1}, depth, size)

    task = errands.does("catch 3 fish")

    assert sum(errands.bot.inventory[fish] for fish in FISH) == 3 and "caught" in task.reason
    assert not named(errands, "fishing_bobber") and errands.bot.sense().me.on_ground
    assert errands.bot.experience.progress or errands.bot.levels


def test_for_cod_it_makes_a_rod_and_another_when_that_breaks():
    errands = pond({Stack("fishing_rod", wear=63): 1, "string": 2, "stick": 3, "crafting_table": 1})

    errands.does("get 3 cod", 600)

    assert (errands.bot.inventory["cod"], errands.bot.inventory["fishing_rod"]) == (3, 1)


def test_told_to_stop_it_reels_in():
    errands = pond({"fishing_rod": 1})
    errands.order("go fishing")
    assert errands.run(20, lambda: named(errands, "fishing_bobber"))

    errands.alex.say("stop")
    errands.run(2)

    assert not named(errands, "fishing_bobber")


@pytest.mark.parametrize("inventory", [{"oak_boat": 1}, {"oak_log": 3}])
def test_a_wide_sea_is_crossed_sooner_by_boat_and_the_boat_comes_along(inventory):
    errands = sea(inventory)
    errands.world.fill((60, 61, -6), (66, 65, 6), "sand")

    errands.does("goto 132 64 0")

    assert errands.world.tick < 20 * 45  # Swimming takes over a minute.
    assert errands.bot.inventory["oak_boat"] == 1 and not named(errands, "oak_boat", "item")


def test_a_river_is_swum_unless_it_is_told_to_row():
    errands = sea({"oak_boat": 1}, width=16)
    errands.does("goto 60 64 0")
    assert not errands.rowed

    errands.does("row to 0 64 0")

    assert errands.rowed and errands.bot.inventory["oak_boat"] == 1


def test_at_sea_it_rows_on_after_a_restart_and_stays_aboard_when_stopped(tmp_path):
    errands = sea({"oak_boat": 1}, memory=tmp_path / "memory")
    errands.order("sail to 132 64 0")
    assert errands.run(30, lambda: errands.bot.position[0] > 40)
    errands.restart()
    assert errands.run(30, lambda: errands.bot.position[0] > 60)
    errands.alex.say("stop")
    errands.run(45)
    assert errands.bot.vehicle

    errands.does("come")

    assert errands.distance_to(errands.alex) < 4 and errands.bot.inventory["oak_boat"] == 1


def test_someone_elses_boat_is_neither_used_nor_broken():
    errands = sea({"oak_boat": 1}, width=40)
    errands.alex.position = (5, 64, 2)
    errands.alex.give("birch_boat")
    for command in Equip("birch_boat"), Use((7, 63, 2)):
        assert do(errands.world, errands.alex, command) is None
    [theirs] = named(errands, "birch_boat")

    errands.does("sail to 50 64 0 then sail to 3 64 2")

    assert (theirs.gone, theirs.position[::2]) == (False, (7.5, 2.5)) and errands.bot.inventory[
        "oak_boat"
    ] == 1


@pytest.mark.parametrize(("mob", "treat"), [("wolf", "bone"), ("cat", "salmon"), ("parrot", "wheat_seeds")])
def test_a_tamed_animal_follows_it_until_told_to_sit(mob, treat):
    errands = Errands(World.flat(), {treat: 60})
    pet = errands.world.summon(mob, at=(9, 64, 0))

    errands.does(f"tame a {mob}")
    errands.does("goto 40 64 0")
    assert pet.owner == "Bot" and errands.distance_to(pet) < 12

    errands.does(f"tell the {mob} to sit")
    errands.does("goto 0 64 0")
    assert errands.distance_to(pet) > 25
    errands.does("call your pets")
    assert not pet.sitting


def test_it_passes_over_animals_that_are_tame_named_or_shut_in():
    errands = Errands(world := World.flat(), {"bone": 30})
    world.fill((4, 64, 4), (8, 64, 8), "oak_fence")
    world.fill((5, 64, 5), (7, 64, 7), "air")
    world.summon("wolf", at=(6, 64, 6))
    world.summon("wolf", at=(2, 64, 0), name="Rex")
    world.summon("wolf", at=(0, 64, 2), tamed=True)
    stray = world.summon("wolf", at=(-25, 64, 0))

    errands.does("tame a dog")

    assert [wolf for wolf in world.mobs if wolf.owner] == [stray]


def test_its_wolf_goes_for_a_monster_that_hurts_it():
    world = World.flat()
    world.time = "night"
    bot, wolf = world.join("Bot", at=(0, 64, 0)), world.summon("wolf", at=(3, 64, 0))
    wolf.tame(bot)
    wolf.sitting = False
    zombie = world.summon("zombie", at=(-2, 64, 0))

    assert world.run(seconds=20, until=lambda: zombie.gone)
    assert not bot.deaths


def test_a_run_with_a_boat_a_table_and_a_pet_replays(tmp_path):
    errands = sea({"oak_boat": 1, "bone": 20, "bow": 1, "lapis_lazuli": 3, "enchanting_table": 1}, width=16)
    errands.bot.levels = 9
    errands.world.summon("wolf", at=(0, 64, 4))
    Recorder(errands.agent, tmp_path / "run.rec")

    errands.does("tame a wolf then enchant my bow then sail to 30 64 0")
    errands.agent.close()

    assert errands.rowed and replay(tmp_path / "run.rec") is None
