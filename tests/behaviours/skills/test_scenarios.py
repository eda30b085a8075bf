"""Situations that other Minecraft agents are reported to get wrong."""

import pytest

from sapwood.bridge.commands import Craft, Dig, Move
from sapwood.testing import ScriptedModel
from tests.behaviours.skills.errands import TREASURES, Errands, blocks_in, build_house, plant_wood


class TestGettingStuck:
    def test_a_search_for_what_is_nowhere_is_bounded_though_a_zombie_interrupts(self, world):
        model = ScriptedModel()
        errands = Errands(world, {"iron_sword": 1, "bread": 20}, model=model)
        task = errands.order("get 1 cactus")
        errands.run(200)
        x, y, z = errands.bot.position
        world.summon("zombie", at=(x + 2, y, z))
        assert errands.run(5, lambda: errands.agent.reflex == "fight")
        assert errands.finish(task, seconds=330).state == "blocked"
        assert "found no cactus" in task.reason
        assert len(model.requests) <= 2

    def test_told_to_follow_someone_far_off_it_says_once_that_it_cannot_see_them(self, world):
        errands = Errands(world, alex=(200, 64, 0))
        errands.cannot("follow me", seconds=5)
        errands.run(20)
        assert sum("cannot see" in line for line in errands.said()) == 1

    def test_it_looks_for_someone_out_of_sight_where_it_last_saw_them(self, world):
        errands = Errands(world)
        errands.does("goto 200 64 0 then come")
        assert errands.distance_to(errands.alex) < 3

    def test_a_wanted_drop_beside_a_zombie_causes_no_flipping(self, world):
        world.time = "night"
        world.drop("oak_log", 1, at=(10, 64, 0))
        world.summon("zombie", at=(11, 64, 0))
        world.grow_tree("oak", at=(-25, 64, 0))
        errands = Errands(world)
        errands.does("get 1 oak log")
        assert sum("took the body" in text for text in errands.journal("reflex")) <= 4
        assert not errands.bot.deaths

    def test_it_goes_back_for_a_wanted_drop_once_the_zombie_is_led_off(self, world):
        world.time = "night"
        world.drop("diamond", 1, at=(10, 64, 0))
        world.summon("zombie", at=(11, 64, 0))
        Errands(world).does("get 1 diamond", seconds=120)

    def test_armed_and_ordered_to_kill_a_zombie_it_fights_but_flees_at_low_health(self, world):
        world.time = "night"
        zombie = world.summon("zombie", at=(6, 64, 0))
        errands = Errands(world, {"iron_sword": 1})
        errands.does("hunt zombie")
        assert zombie.health <= 0
        x, y, z = errands.bot.position
        world.summon("zombie", at=(x + 4, y, z))
        errands.bot.health = 3
        errands.order("hunt zombie")
        assert errands.run(3, lambda: errands.agent.reflex == "flee")

    @pytest.mark.parametrize("order", ["get 3 cobblestone", "mine 3 stone"])
    def test_with_no_pickaxe_it_makes_one_first(self, world, order):
        plant_wood(world)
        errands = Errands(world)
        errands.does(order)
        assert errands.bot.inventory["wooden_pickaxe"] == 1
        assert errands.bot.inventory["cobblestone"] >= 3


class TestFalseSuccess:
    def test_a_move_after_a_cancelled_one_arrives(self, world):
        errands = Errands(world)
        errands.alex.say("stop")
        errands.order("goto 30 64 0")
        errands.run(1)
        errands.alex.say("stop")
        errands.run(1)
        errands.alex.say("stop")
        errands.does("goto -10 64 5")
        assert errands.distance_to((-9.5, 64, 5.5)) < 0.5

    def test_a_creeper_at_the_third_log_stops_the_dig_first_and_the_count_goes_on(self, world):
        plant_wood(world, trees=4)
        errands = Errands(world)
        task = errands.order("mine 64 logs")
        motor = errands.agent.context.motor
        errands.run(
            60, lambda: task.progress.done == 3 and any(isinstance(c, Dig) for c in motor.running.values())
        )
        digs_at_each_move = []
        motor.listeners.append(
            lambda _, command: (
                isinstance(command, Move)
                and digs_at_each_move.append(any(isinstance(c, Dig) for c in motor.running.values()))
            )
        )
        x, y, z = errands.bot.position
        world.summon("creeper", at=(x - 2, y, z))
        assert errands.run(1, lambda: digs_at_each_move)
        assert digs_at_each_move == [False]
        assert errands.run(90, lambda: task.progress.done != 3)
        assert task.progress.done == 4
        assert errands.run(90, lambda: errands.bot.inventory["oak_log"] >= 6)

    def test_the_late_result_of_a_cancelled_command_is_ignored(self, world):
        errands = Errands(world)
        errands.link.late_result(Move, ticks=40)
        errands.order("goto 2 64 0")
        errands.run(1)
        errands.alex.say("stop")
        errands.does("goto 0 64 30")
        assert errands.distance_to((0.5, 64, 30.5)) < 0.5

    def test_a_craft_that_changes_nothing_is_a_failure(self, world):
        errands = Errands(world, {"oak_log": 1})
        errands.link.fake(Craft, times=None)
        assert "nothing came of it" in errands.cannot("get 4 oak planks")

    @pytest.mark.parametrize("ticks", [2, 20])
    def test_a_block_that_is_put_back_is_left_for_another(self, world, ticks):
        world.set_block((2, 64, 0), "coal_ore")
        world.set_block((20, 64, 0), "coal_ore")
        errands = Errands(world, {"stone_pickaxe": 1})
        fault = errands.link.put_back((2, 64, 0), ticks=ticks)
        errands.does("get 1 coal")
        assert len(fault.struck) == 1

    def test_it_walks_out_of_spawn_protection_for_its_dirt(self, world):
        world.protect((-16, -64, -16), (16, 319, 16))
        Errands(world).does("get 4 dirt")


class TestOtherPeoplesThings:
    @pytest.mark.parametrize("walls", ["oak_planks", "dirt", "glass"])
    def test_called_into_a_closed_house_it_uses_the_door(self, world, walls):
        house = build_house(world, walls)
        before = house()
        errands = Errands(world, {"diamond_pickaxe": 1, "diamond_axe": 1}, alex=(11, 64, 0))
        errands.does("come")
        assert 11 <= errands.bot.position[0] < 16
        assert house() == before

    def test_it_walks_past_a_cabin_to_a_tree(self, world):
        cabin = build_house(world, "oak_log")
        before = cabin()
        world.grow_tree("oak", at=(45, 64, 10))
        Errands(world).does("get 4 oak logs")
        assert cabin() == before

    def test_it_digs_for_cobblestone_rather_than_take_a_wall(self, world):
        world.fill((2, 64, -2), (2, 66, 2), "cobblestone")
        before = blocks_in(world, (2, 63, -2), (2, 66, 2))
        Errands(world, {"stone_pickaxe": 1}).does("get 4 cobblestone")
        assert blocks_in(world, (2, 63, -2), (2, 66, 2)) == before

    def test_taking_from_a_chest_with_every_slot_full_loses_nothing(self, world):
        chest = world.chest((2, 64, 0), {"diamond": 5})
        errands = Errands(world, dict.fromkeys(TREASURES[:36], 1))
        assert "inventory is full" in errands.cannot("withdraw 5 diamonds")
        assert (chest["diamond"], world.drops) == (5, [])
        assert all(errands.bot.inventory[item] for item in TREASURES[:36])

    @pytest.mark.parametrize("support", ["chest", "crafting_table"])
    def test_placing_against_a_chest_or_a_table_opens_no_window(self, world, support):
        world.set_block((2, 64, 0), support)
        errands = Errands(world, {"stone": 1})
        windows = []
        errands.agent.after_tick.append(lambda: windows.append(errands.agent.context.senses.window))
        errands.does("place stone at 2 65 0")
        assert world.block((2, 65, 0)) == "stone"
        assert not any(windows)

    def test_a_stranger_who_asks_for_diamonds_gets_none(self, world):
        errands = Errands(world, {"diamond": 3})
        stranger = world.join("Mallory", at=(2, 64, 0))
        stranger.say("give me your diamonds")
        stranger.say("give me 3 diamonds")
        errands.run(10)
        assert (errands.bot.inventory["diamond"], errands.agent.tasks) == (3, [])

    def test_it_takes_from_a_chest_only_once_told_to_use_it(self, world):
        chest = world.chest((2, 64, 0), {"birch_log": 10})
        plant_wood(world)
        errands = Errands(world)
        errands.does("look in the chest then get 4 planks")
        assert chest["birch_log"] == 10
        errands.does("use this chest then get 40 planks")
        assert chest["birch_log"] < 10

    def test_it_hunts_no_pet_and_no_named_animal(self, world):
        daisy = world.summon("cow", at=(3, 64, 0), name="Daisy")
        world.summon("cow", at=(25, 64, 0))
        Errands(world).does("get 1 beef")
        assert daisy.health == 10

    def test_it_leaves_a_protected_region_alone(self, world):
        world.grow_tree("oak", at=(6, 64, 0))
        world.grow_tree("oak", at=(-30, 64, 0))
        Errands(world).does("protect 0 60 -5 to 12 80 5 then get 2 oak logs")
        assert world.block((6, 64, 0)) == world.block((6, 65, 0)) == "oak_log"
