import math

import pytest

from sapwood import Agent
from sapwood.behaviours.reflexes import Flee
from sapwood.mind import Persona
from sapwood.testing.scripted import NEVER, ScriptedModel
from tests.behaviours.reflexes.stage import HOME, dark, enter, fired, pen


@pytest.fixture
def world(world):
    return dark(world)


@pytest.mark.parametrize(("inventory", "reflex"), [({}, "flee"), ({"stone_sword": 1}, "fight")])
def test_a_reflex_starts_in_the_tick_that_senses_its_cause_while_the_model_hangs(world, inventory, reflex):
    model = ScriptedModel(NEVER)
    agent = Agent(world.join("Bot", at=HOME, inventory=inventory), owners=["Alex"], model=model)
    agent.order("could you make me something nice")
    world.run(agent, ticks=5)
    assert model.requests
    world.summon("zombie", at=(4, 64, 0))
    world.run(agent, ticks=3, until=lambda: any(e.name == "zombie" for e in agent.context.senses.entities))
    assert agent.reflex == reflex


def test_what_a_reflex_has_dealt_with_costs_no_model_call(world):
    model = ScriptedModel()
    agent = Agent(world.join("Bot", at=HOME, inventory={"iron_sword": 1}), owners=["Alex"], model=model)
    zombie = world.summon("zombie", at=(15, 64, 0))
    world.run(agent, seconds=20)
    assert zombie.health == 0
    assert model.requests == []


def test_no_plan_is_asked_for_until_the_fight_is_over(world):
    model = ScriptedModel("goto 5 64 5")
    agent = Agent(world.join("Bot", at=HOME, inventory={"wooden_sword": 1}), owners=["Alex"], model=model)
    world.summon("zombie", at=(6, 64, 0))
    world.run(agent, ticks=3)
    agent.order("wander over there would you")
    assert world.run(agent, seconds=10, until=lambda: agent.reflex is None or model.requests)
    assert agent.reflex is None
    assert world.run(agent, seconds=10, until=lambda: agent.tasks[0].state == "done")


@pytest.mark.parametrize("mob", ["zombie", "skeleton", "creeper", "spider", "witch"])
def test_with_a_sword_it_kills_each_mob(world, mob):
    bot, agent = enter(world, wooden_axe=1, iron_sword=1, bread=8)
    foe = world.summon(mob, at=(7, 64, 0))
    assert world.run(agent, seconds=30, until=lambda: foe.health == 0)
    assert bot.deaths == 0


def test_it_fights_as_often_as_it_needs_to(world):
    bot, agent = enter(world, iron_sword=1)
    for _ in range(5):
        x, y, z = bot.position
        zombie = world.summon("zombie", at=(x + 5, y, z))
        assert world.run(agent, seconds=6, until=lambda zombie=zombie: zombie.health == 0)
    assert bot.health == 20


def test_work_goes_on_after_a_zombie_that_cannot_be_shaken_off(world):
    world.grow_tree("oak", at=(4, 64, 4))
    bot, agent = enter(world)
    agent.order("get 4 oak log")
    world.run(agent, seconds=4)
    world.summon("zombie", at=(-4, 64, 4))
    assert world.run(agent, seconds=120, until=lambda: agent.tasks[0].state == "done")
    assert fired(agent)[0] == "flee"
    assert fired(agent).count("flee") <= 2
    assert bot.deaths == 0


def test_it_breaks_off_a_fight_at_low_health(world):
    bot, agent = enter(world, stone_sword=1)
    world.summon("zombie", at=(6, 64, 0))
    agent.order("attack zombie")
    world.run(agent, ticks=10)
    assert agent.reflex == "fight"
    bot.health = 4
    world.run(agent, ticks=2)
    assert agent.reflex == "flee"


def test_the_timid_flee_where_the_brave_fight(world):
    reflexes = []
    for x, name, bravery in (-40, "Mouse", 0.0), (40, "Lion", 1.0):
        bot = world.join(name, at=(x, 64, 0), inventory={"iron_sword": 1})
        bot.health = 8
        agent = Agent(bot, persona=Persona(bravery=bravery))
        world.summon("zombie", at=(x, 64, 5))
        world.run(agent, ticks=3)
        reflexes.append(agent.reflex)
    assert reflexes == ["flee", "fight"]


def test_a_reflex_is_tuned_by_keyword_or_attribute_and_can_be_removed(world):
    _, agent = enter(world, iron_sword=1)
    agent.reflexes["flee"].health = 25
    world.summon("zombie", at=(5, 64, 0))
    world.run(agent, ticks=2)
    assert agent.reflex == "flee"
    agent.reflexes.remove("flee")
    agent.reflexes.insert(Flee(health=1), before="fight")
    world.run(agent, ticks=2)
    assert agent.reflex == "fight"


def test_hurt_it_takes_cover_and_heals(world):
    bot, agent = enter(world, cobblestone=16, cooked_beef=4)
    bot.health, bot.food = 5, 12
    world.summon("zombie", at=(7, 64, 0))
    assert world.run(agent, seconds=30, until=lambda: bot.health >= 16)
    assert bot.inventory["cobblestone"] < 16
    assert bot.deaths == 0


def test_cornered_and_unarmed_it_uses_its_fists(world):
    world.fill((-1, 64, -1), (7, 66, 1), "bedrock")
    world.fill((0, 64, 0), (6, 65, 0), "air")
    world.fill((-1, 63, -1), (7, 63, 1), "bedrock")
    bot, agent = enter(world)
    zombie = world.summon("zombie", at=(6, 64, 0))
    assert world.run(agent, seconds=30, until=lambda: zombie.health == 0)
    assert bot.deaths == 0


def test_it_sprints_clear_of_a_hissing_creeper(world):
    bot, agent = enter(world)
    agent.order("stance fight")
    world.run(agent, ticks=5)
    world.summon("creeper", at=(1, 64, 1))
    world.run(agent, seconds=3)
    assert fired(agent)[0] == "dodge creeper"
    assert bot.health == 20


def test_too_slow_to_get_clear_of_a_creeper_it_raises_its_shield(world):
    bot = world.join("Bot", inventory={"shield": 1})
    bot.equip("shield", "offhand")
    world.fill((-3, 64, -3), (3, 64, 3), "cobweb")
    creeper = world.summon("creeper", at=(1, 64, 1))
    assert world.run(Agent(bot), seconds=4, until=lambda: creeper.gone)
    assert bot.health == 20


def test_it_sidesteps_arrows_that_would_hit_a_bot_standing_still(world):
    health = {}
    for x, name in (-40, "Nimble"), (40, "Still"):
        bot = world.join(name, at=(x, 64, 0))
        bot.food = 17  # no healing
        agent = Agent(bot)
        for reflex in ["flee", "fight", "forage"] + ["dodge"] * (name == "Still"):
            agent.reflexes.remove(reflex)
        pen(world, x, 12)
        world.summon("skeleton", at=(x, 64, 12))
        world.run(agent, seconds=12)
        health[name] = bot.health
    assert health["Nimble"] > health["Still"]


def test_in_a_corridor_it_blocks_arrows_with_a_shield(world):
    world.fill((-1, 64, -1), (15, 67, 1), "bedrock")
    world.fill((0, 64, 0), (14, 66, 0), "air")
    world.set_block((13, 64, 0), "stone_brick_wall")
    bot, agent = enter(world, shield=1)
    bot.food = 17
    for reflex in "flee", "fight":
        agent.reflexes.remove(reflex)
    world.summon("skeleton", at=(14, 64, 0))
    world.run(agent, seconds=15)
    assert "dodge" in fired(agent)
    assert bot.health == 20


@pytest.mark.parametrize("cage", ["fence", "glass", "pit", "door"])
@pytest.mark.parametrize("inventory", [{}, {"iron_sword": 1}])
def test_a_mob_that_cannot_get_out_never_holds_the_body(world, cage, inventory):
    y = 62 if cage == "pit" else 64
    if cage == "pit":
        world.fill((4, 62, 0), (4, 63, 0), "air")
    else:
        pen(world, 4, 0, *{"fence": ("oak_fence", 1)}.get(cage, ("glass", 3)))
    if cage == "door":
        world.set_block((3, 64, 0), "oak_door", facing="east")
    world.summon("zombie", at=(4, y, 0))
    _, agent = enter(world, **inventory)
    agent.order("goto 1 64 5")
    world.run(agent, seconds=5)
    assert fired(agent) == []
    assert agent.tasks[0].state == "done"


def test_a_spider_in_a_cage_is_left_alone(world):
    world.fill((4, 64, -2), (8, 65, 2), "stone")
    world.fill((4, 64, -1), (7, 64, 1), "air")
    world.fill((4, 64, -1), (4, 64, 1), "stone_slab")
    world.fill((4, 65, -1), (7, 65, 1), "stone_slab", type="top")
    world.summon("spider", at=(6, 64, 0))
    _, agent = enter(world, iron_sword=1)
    world.run(agent, seconds=3)
    assert agent.perception.threats
    assert fired(agent) == []


def test_a_spider_in_the_sun_is_left_alone(world):
    world.fill((-9, 90, -9), (9, 90, 9), "air")
    _, agent = enter(world, iron_sword=1)
    world.summon("spider", at=(3, 64, 0))
    world.run(agent, seconds=5)
    assert fired(agent) == []


def test_it_never_hits_a_player_back_but_runs_when_it_must(world):
    bot, agent = enter(world, iron_sword=1)
    bully = world.join("Bully", at=(1, 64, 0))
    world.run(agent, ticks=2)
    bully.hit(bot)
    world.run(agent, seconds=2)
    assert "flee" not in fired(agent)
    bot.health = 6
    world.run(agent, seconds=5)
    assert bully.health == 20
    assert math.dist(bot.position, bully.position) > 10


def test_a_stance_takes_hold_in_the_middle_of_a_fight(world):
    _, agent = enter(world, wooden_sword=1)
    world.summon("zombie", at=(7, 64, 0))
    world.run(agent, ticks=5)
    assert agent.reflex == "fight"
    agent.order("stance retreat")
    world.run(agent, ticks=3)
    assert agent.reflex == "flee"
    agent.order("stance fight")
    world.run(agent, ticks=3)
    assert agent.reflex == "fight"


def test_stop_drops_the_task_while_a_reflex_holds_the_body(world):
    _, agent = enter(world)
    agent.order("goto 60 64 0")
    world.summon("zombie", at=(5, 64, 0))
    world.run(agent, ticks=5)
    agent.order("stop")
    world.run(agent, ticks=1)
    assert (agent.reflex, agent.tasks[0].state) == ("flee", "dropped")


def test_modes_rise_at_once_and_do_not_flicker(world):
    bot, agent = enter(world)
    pen(world, 12, 0)
    world.summon("zombie", at=(12, 64, 0))
    for _ in range(10):  # back and forth over the threshold
        for x in -1, 1:
            bot.position = (x + 0.5, 64, 0.5)
            world.run(agent, ticks=10)
    bot.ignite(20)
    world.run(agent, seconds=6)
    agent.order("goto -20 64 0")
    world.run(agent, seconds=10)
    modes = [entry.text for entry in agent.journal if entry.kind == "mode"]
    assert modes == ["alert", "emergency", "alert", "working", "idle"]
