"""The four stories with no model, in steps worded as a character words them."""

import pytest

from sapwood import Agent
from sapwood.sim import World
from sapwood.spark import Emit, Option
from sapwood.spark.steps import OptionReader
from tests.spark.stage import staged
from tests.spark.test_stories import plant_a_wood


def carry_out(stage, label, *steps, fallback=(), **fields):
    command = stage.command(Option(label=label, steps=steps, fallback=fallback), **fields)
    outcome = stage.finish(command, seconds=300)
    assert outcome.state == "done" and "could not read" not in outcome.note, stage.notes(command)
    return outcome.note


def ambush(stage, mob):
    x, y, z = stage.bot.position
    stage.world.time = "night"
    attacker = stage.world.summon(mob, (x + 7, y, z))
    stage.notified("alarm", mob)
    stage.world.time = "noon"
    return attacker


def test_a_witch_attacks():
    with staged(World.flat(), {"cobblestone": 32, "cooked_beef": 8, "stone_sword": 1}) as stage:
        stage.bot.health = stage.bot.food = 14
        ambush(stage, "witch")
        note = carry_out(
            stage,
            "Survive",
            "Retreat to a safe distance",
            "Break line of sight with the witch",
            "Stay alert",
            "Avoid splash potions",
            "Pillar up 3 blocks to get out of reach",
            "Eat food to heal",
            "Equip your sword",
            "Report back when you are safe",
            interrupt="force",
        )
        assert stage.bot.deaths == 0 and stage.bot.food > 14 and stage.bot.position[1] >= 67
        assert "Taken as advice: Stay alert; Avoid splash potions" in note


def test_preparing_for_the_ender_dragon():
    world = World.flat()
    plant_a_wood(world)
    with staged(world, {"white_wool": 6, "bread": 8, "stone_sword": 1}) as stage:
        steps = ["Gather 12 logs from nearby trees", "Craft 2 beds for the dragon fight", "Get an elytra"]
        plan = stage.command(Option(label="Prepare", steps=steps, fallback=["Craft 3 ladders instead"]))
        stage.run(lambda: stage.bot.inventory["oak_log"] >= 3)
        zombie = ambush(stage, "zombie")
        carry_out(
            stage,
            "Defence",
            "Stop what you are doing",
            "Kill the zombie quickly",
            "Continue with the previous task",
            interrupt="force",
        )
        assert stage.finish(plan).state == "done", stage.notes(plan)
        assert zombie.health <= 0 and stage.bot.inventory["white_bed"] == 2
        assert stage.bot.inventory["ladder"] >= 3


def test_a_routine_nudge():
    world = World.flat()
    world.summon("cow", (8, 64, 0))
    with staged(world) as stage:
        stage.agent.reflexes.remove("forage")
        stage.bot.food = 5
        stage.notified("reminder")
        steps = [
            "Stay alert and look for nearby animals",
            "Hunt a cow for food",
            "Eat something to restore your hunger",
        ]
        carry_out(stage, "A snack", *steps, interrupt="soft")
        assert stage.bot.food > 5


def test_working_while_the_character_researches():
    world = World.flat()
    plant_a_wood(world)
    alex = world.join("Alex", (2, 64, 2), creative=True)
    with staged(world, {"bread": 8}) as stage:
        steps = ["Collect 6 oak logs.", "Give them to Alex.", "Wait for further instructions."]
        first = stage.command(Option(label="Materials", steps=steps), intent="plan")
        stage.run(lambda: stage.bot.inventory["oak_log"] >= 2)
        zombie = ambush(stage, "zombie")
        steps = ["Don't take any risks", "Move away from the zombie", "Resume gathering materials"]
        carry_out(stage, "Safety first", *steps, interrupt="force")
        zombie.hurt(100, "magic")
        assert stage.finish(first).state == "done", stage.notes(first)
        stage.run(lambda: alex.inventory["oak_log"] == 6, seconds=5)


def test_advice_alone_ends_at_once_and_disturbs_nothing():
    with staged(World.flat()) as stage:
        walk = stage.command("go to 20 64 0")
        assert "advice" in carry_out(stage, "Stay alert", "Stay alert", interrupt="force")
        assert stage.task(walk).state == "working"
        carry_out(stage, "Halt", "Stop mining", "Await further orders")
        assert stage.task(walk).state == "dropped"


@pytest.mark.parametrize(
    ("step", "deeds"),
    [
        ("Watch out for zombies and skeletons", []),
        ("Avoid the lava, then mine 3 iron ore", ["mine 3 iron ore"]),
        ("Don't run off and attack the witch", []),
        ("Stand guard", ["Stand guard"]),
        ("Return to the player", ["Return to the player"]),
    ],
)
def test_advice_hides_no_order_and_makes_none(world, step, deeds):
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        world.run(agent, ticks=1)
        assert OptionReader(agent).read(Option(steps=[step])).parts == deeds


def test_the_label_leaves_alone_a_step_that_makes_sense_by_its_turn():
    with staged(World.flat(), {"cobblestone": 2, "stick": 1, "crafting_table": 1}) as stage:
        carry_out(stage, "Get a stone sword", "Craft a stone sword", "Equip your sword")
        assert "Now: equip stone_sword" in " ".join(emit.note for emit in stage.character.heard(Emit))


def test_food_that_hunger_takes_before_the_step_to_eat_it_counts_as_that_meal():
    world = World.flat()
    world.summon("cow", (8, 64, 0))
    with staged(world) as stage:
        stage.agent.reflexes.remove("forage")
        stage.bot.food = 5
        assert "ate 1 beef" in carry_out(stage, "A snack", "Gather food nearby", "Eat something")
        assert stage.finish(stage.command("Eat something")).state == "blocked"
