import pytest
from msgspec.structs import replace

from sapwood.behaviours.actions.shelter import enclosed
from sapwood.game.geometry import feet_cell
from tests.behaviours.reflexes.stage import enter
from tests.behaviours.skills.test_fighting import outcome


def test_it_eats_what_it_is_told_to(world):
    bot, agent = enter(world, bread=1, apple=1)
    bot.food = 16
    assert outcome(world, agent, "eat an apple") == "done"
    assert dict(bot.inventory) == {"bread": 1}


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("eat stone", "not food"),
        ("eat", "no food"),
        ("equip iron sword", "no iron sword"),
        ("sleep", "night"),
        ("heal", "nothing to eat"),
    ],
)
def test_what_cannot_be_done_is_blocked_with_the_reason(world, order, reason):
    bot, agent = enter(world)
    bot.food, bot.health = 16, 18
    assert outcome(world, agent, order) == "blocked"
    assert reason in agent.tasks[0].reason


def test_it_eats_and_rests_until_healed(world):
    bot, agent = enter(world, cooked_beef=5)
    bot.health, bot.food = 8, 15
    assert outcome(world, agent, "eat until healed") == "done"
    assert bot.health > 19


def test_it_holds_and_wears_what_it_is_told_to(world):
    _, agent = enter(world, dirt=1, iron_sword=1, iron_helmet=1, leather_helmet=1)
    assert outcome(world, agent, "equip iron sword then put on leather helmet") == "done"
    world.run(agent, seconds=3)
    worn = agent.context.inventory.equipment
    assert (worn.hand.item, worn.head.item) == ("iron_sword", "leather_helmet")


@pytest.mark.parametrize("inventory", [{"cobblestone": 8}, {}])
def test_it_pillars_up_digging_for_blocks_if_it_must(world, inventory):
    bot, agent = enter(world, **inventory)
    assert outcome(world, agent, "pillar up 4") == "done"
    assert bot.position[1] >= 66


@pytest.mark.parametrize("inventory", [{"cobblestone": 10}, {}])
def test_it_walls_itself_in_digging_for_blocks_if_it_must(world, inventory):
    bot, agent = enter(world, **inventory)
    assert outcome(world, agent, "wall in", seconds=60) == "done"
    assert enclosed(world.terrain, feet_cell(bot.position))


def test_it_sleeps_in_a_world_that_the_server_has_named_itself(world, monkeypatch):
    world.set_block((5, 64, 0), "red_bed")
    world.time = "night"
    bot, agent = enter(world)
    sense = type(bot).sense
    monkeypatch.setattr(type(bot), "sense", lambda body: replace(sense(body), dimension="survival"))
    assert outcome(world, agent, "go to bed") == "done"
    assert world.time < 1000


def test_it_sleeps_in_a_bed_nearby_and_leaves_it_there(world):
    world.set_block((25, 64, 0), "red_bed")
    world.time = "night"
    _, agent = enter(world)
    assert outcome(world, agent, "go to bed") == "done"
    assert world.time < 1000
    assert world.block((25, 64, 0)) == "red_bed"
