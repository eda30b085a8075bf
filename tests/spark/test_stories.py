"""A character directs a bot over real sockets."""

import pytest

from sapwood.sim import World
from sapwood.spark import Option
from sapwood.testing.scripted import ScriptedModel
from tests.spark.stage import BOT, staged

RETREAT = Option(
    label="Retreat",
    steps=["get away from the witch", "pillar up", "eat until healed"],
    fallback=["wall in"],
    risk="low",
)
PUSH = Option(label="Push", steps=["attack the witch"], risk="high")


def plant_a_wood(world):
    for at in [(6, 64, 6), (-6, 64, 6), (6, 64, -6), (-6, 64, -6), (12, 64, 0), (0, 64, 12)]:
        world.grow_tree("oak", at)


def witch_attack(world):
    with staged(world, {"cobblestone": 32, "cooked_beef": 8, "stone_sword": 1}) as stage:
        stage.bot.health, stage.bot.food = 14, 14
        world.summon("witch", (7, 64, 0))
        alarm = stage.notified("alarm", "witch")
        assert alarm.urgency == "immediate" and BOT in alarm.note
        assert alarm.payload["threats"][0]["name"] == "witch"
        assert {"health", "location", "gear"} <= alarm.payload.keys()

        stage.character.acknowledge(BOT, alarm)
        order = stage.command(
            PUSH,
            RETREAT,
            persona={"bravery": "low"},
            interrupt="force",
            priority="critical",
            parent_event_id=alarm.id,
        )
        assert stage.finish(order, seconds=150).state == "done", stage.notes(order)
        assert stage.states(order) == ["queued", "working", "done"]
        assert "Finished: pillar" in stage.notes(order) and "heal" in stage.notes(order)
        assert stage.summary("Retreat")
        assert stage.notified("ping", "Retreat")
        assert stage.bot.health >= 18 and stage.bot.deaths == 0 and stage.bot.position[1] >= 67


def test_a_witch_attacks_and_the_character_orders_a_retreat():
    witch_attack(World.flat())


@pytest.mark.slow
def test_the_witch_attack_on_the_mineflayer_body(server):
    witch_attack(server)


def test_preparing_for_the_ender_dragon():
    world = World.flat()
    plant_a_wood(world)
    world.fill((3, 64, -3), (5, 64, -2), "stone")
    model = ScriptedModel("get 1 stone sword")
    with staged(world, {"white_wool": 6, "bread": 8, "wooden_sword": 1}, model=model) as stage:
        gather = Option(
            label="Prepare for the dragon",
            steps=["1. Gather 2 beds", "2. Collect 12 logs", "3. Get 1 elytra"],
            fallback=["arm yourself as best you can"],
        )
        plan = stage.command(gather, intent="plan", interrupt="soft")
        stage.tell("Beds explode in the End.", hints=["bring spare beds"])
        stage.run(lambda: stage.bot.inventory["oak_log"] >= 4 and stage.task(plan).position == 1)

        world.time = "night"
        x, y, z = stage.bot.position
        zombie = world.summon("zombie", (x + 4, y, z))
        alarm = stage.notified("alarm", "zombie")
        revised = stage.command("kill the zombie", interrupt="force", parent_event_id=alarm.id)
        assert stage.finish(revised).state == "done" and zombie.health <= 0
        world.time = "noon"

        assert stage.finish(plan).state == "done", stage.notes(plan)
        assert stage.bot.inventory["white_bed"] == 2 and stage.bot.inventory["stone_sword"] == 1
        assert "mine" in stage.notes(plan) and "falling back" in stage.notes(plan)
        [request] = model.requests
        assert "bring spare beds" in str(request)
        assert "fell back" in stage.summary("Prepare for the dragon").text


def test_low_food_raises_a_reminder_and_a_nudge_is_carried_out():
    world = World.flat()
    world.summon("cow", (8, 64, 0))
    with staged(world) as stage:
        stage.agent.reflexes.remove("forage")
        stage.bot.food = 5
        assert stage.notified("reminder", "food is low").urgency == "soon"
        nudge = stage.command("gather food nearby", interrupt="soft")
        assert stage.finish(nudge).state == "done", stage.notes(nudge)
        assert stage.states(nudge) == ["queued", "working", "done"]
        assert stage.bot.inventory["beef"] or stage.bot.food > 5


def test_the_bot_works_while_the_character_researches_and_repeats_no_step():
    world = World.flat()
    plant_a_wood(world)
    alex = world.join("Alex", (2, 64, 2), creative=True)
    with staged(world, {"bread": 8, "cobblestone": 20}) as stage:
        materials = Option(label="Materials", steps=["give me 2 bread", "gather 10 logs", "gather 8 dirt"])
        first = stage.command(materials, intent="plan")
        stage.run(lambda: stage.bot.inventory["oak_log"] >= 3)
        stage.tell("Walls should be three high.")
        assert stage.task(first).state == "working"

        world.time = "night"
        x, y, z = stage.bot.position
        zombie = world.summon("zombie", (x + 7, y, z))
        stage.notified("alarm", "zombie")
        retreat = stage.command("retreat", interrupt="force", priority="critical")
        assert stage.task(first).state == "queued"
        assert stage.finish(retreat).state == "done"
        zombie.hurt(100, "magic")
        world.time = "noon"

        refined = stage.command(
            Option(label="Obsidian keep", steps=["get 64 obsidian"], risk="high"),
            Option(label="Fence", steps=["get 1 bedrock"], fallback=["get 3 oak fence"], risk="low"),
            intent="proposal",
        )
        assert [stage.finish(command).state for command in (first, refined)] == ["done", "done"]
        assert alex.inventory["bread"] == 2 and stage.bot.inventory["oak_fence"] >= 3
        finished = [e.text for e in stage.agent.journal if e.kind == "step" and e.text.startswith("done")]
        assert len(finished) == len(set(finished)) == 5
