import math

import pytest

from tests.behaviours.reflexes.stage import dark, enter, pen, said


@pytest.fixture
def world(world):
    return dark(world)


def outcome(world, agent, order, seconds=40):
    agent.order(order)
    world.run(agent, ticks=1)
    world.run(agent, seconds=seconds, until=lambda: not agent.tasks[-1].open)
    return agent.tasks[-1].state


@pytest.mark.parametrize("distance", [4, 25])
@pytest.mark.parametrize("inventory", [{}, {"stone_sword": 1}])
def test_an_ordered_kill_is_done_whoever_holds_the_body_for_it(world, distance, inventory):
    _, agent = enter(world, **inventory)
    zombie = world.summon("zombie", at=(distance, 64, 0))
    assert outcome(world, agent, "attack the zombie") == "done"
    assert zombie.health == 0


def test_it_kills_as_many_as_it_is_told_and_no_more(world):
    _, agent = enter(world, iron_axe=1)
    cows = [world.summon("cow", at=(5, 64, 3 * z)) for z in range(3)]
    assert outcome(world, agent, "kill 2 cows") == "done"
    assert outcome(world, agent, "kill a pig") == "blocked"
    assert sum(cow.health == 0 for cow in cows) == 2


@pytest.mark.parametrize(
    ("mob", "marks"), [("villager", {}), ("wolf", {"tamed": True}), ("cow", {"name": "Daisy"})]
)
def test_it_refuses_to_attack_what_is_someone_s(world, mob, marks):
    _, agent = enter(world, iron_sword=1)
    victim = world.summon(mob, at=(2, 64, 0), **marks)
    assert outcome(world, agent, f"attack {mob}") == "blocked"
    assert victim.health == victim.max_health
    assert "not allowed" in agent.tasks[0].reason


def test_a_mob_behind_bedrock_ends_in_blocked(world):
    world.fill((5, 60, -1), (7, 67, 1), "bedrock")
    world.fill((6, 64, 0), (6, 65, 0), "air")
    world.summon("cow", at=(6, 64, 0))
    _, agent = enter(world)
    assert outcome(world, agent, "attack cow") == "blocked"


def test_it_guards_a_player_as_they_move(world):
    bot, agent = enter(world, iron_sword=1)
    alex = world.join("Alex", at=(2, 64, 0))
    alex.say("guard me")
    alex.walk_to((25, 64, 0))
    world.run(agent, seconds=10)
    assert math.dist(bot.position, alex.position) < 6
    zombie = world.summon("zombie", at=(36, 64, 0))
    world.run(agent, seconds=10)
    assert (zombie.health, alex.health) == (0, 20)
    assert agent.tasks[0].state == "working"


def test_told_to_retreat_it_leaves_a_fight_that_it_would_win(world):
    bot, agent = enter(world, diamond_sword=1)
    pen(world, 9, 0)
    witch = world.summon("witch", at=(9, 64, 0))
    assert world.run(agent, seconds=2, until=lambda: agent.reflex == "fight")
    assert outcome(world, agent, "get away from the witch") == "done"
    assert math.dist(bot.position, witch.position) >= 20


def test_a_stance_is_confirmed_and_lasts(world):
    _, agent = enter(world, diamond_sword=1)
    assert outcome(world, agent, "stance retreat") == "done"
    world.run(agent, seconds=3)
    world.summon("zombie", at=(5, 64, 0))
    world.run(agent, ticks=3)
    assert agent.reflex == "flee"
    assert "retreat" in said(world)
