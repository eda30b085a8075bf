"""What the journal says of why a reflex fired, and of a death."""

import pytest

from sapwood import Agent
from sapwood.debug.dashboard.sources import causes
from sapwood.trees import Priority, Reflex, Wait


def started(agent, name):
    return next(entry for entry in agent.journal if entry.text == f"{name} took the body")


def chain(agent, entry):
    return [each.text for each in causes(agent.journal, entry.id)]


def test_a_meal_is_put_down_to_hunger_and_not_to_the_player_who_has_just_joined(world):
    bot = world.join("Bot", inventory={"bread": 2})
    with Agent(bot) as agent:
        world.run(agent, ticks=5)
        world.join("Alex", at=(3, 64, 0))
        world.run(agent, ticks=10)
        bot.food = 9
        world.run(agent, ticks=3)
    assert any(entry.kind == "percept" for entry in agent.journal)
    assert chain(agent, started(agent, "eat")) == ["eat took the body"]
    assert started(agent, "eat").detail["why"] == "food is 9 of 20, and health 20"


def test_a_fight_is_put_down_to_the_mob_that_it_goes_for_and_its_blows_name_it(world):
    with Agent(world.join("Bot", at=(0, 64, 0), inventory={"iron_sword": 1})) as agent:
        world.summon("zombie", at=(5, 64, 0))
        world.run(agent, seconds=3)
    assert chain(agent, started(agent, "fight")) == ["zombie 5 blocks away", "fight took the body"]
    assert "attack zombie" in [entry.text for entry in agent.journal]


@pytest.mark.parametrize(
    ("why", "said"),
    [
        ("it is time", "it is time"),
        (lambda ctx: f"tick {ctx.tick}", "tick 3"),
        ("", None),
        (lambda ctx: 1 / 0, None),
    ],
)
def test_a_reflex_of_your_own_gives_its_reason_or_none_and_fires_even_if_that_raises(world, why, said):
    tree = Priority("body", [Reflex("nap", lambda ctx: ctx.tick == 3, Wait("doze", 9), why=why)])
    with Agent(world.join("Bot"), tree=tree, strict=False) as agent:
        world.run(agent, ticks=5)
        assert agent.reflex == "nap"
    assert started(agent, "nap").detail.get("why") == said


def test_a_guard_that_returns_a_percept_has_named_its_cause(world):
    tree = Priority("body", [Reflex("bow", lambda ctx: ctx.percepts.noticed("chat"), Wait("bow", 1))])
    with Agent(world.join("Bot"), tree=tree) as agent:
        world.join("Alex").say("behold")
        world.run(agent, ticks=5)
    assert chain(agent, started(agent, "bow")) == ["Alex: behold", "bow took the body"]


def test_a_death_names_the_killer_and_leads_back_to_its_coming(world):
    bot = world.join("Bot", at=(0, 64, 0))
    with Agent(bot, tree=Wait("stand", 9999)) as agent:
        bot.health = 4
        world.summon("zombie", at=(3, 64, 0))
        assert world.run(agent, seconds=20, until=lambda: any(e.text == "died" for e in agent.journal))
    death = next(entry for entry in agent.journal if entry.text == "died")
    assert chain(agent, death) == ["zombie 3 blocks away", "hurt by zombie, health 0", "died"]
    assert death.detail["why"].startswith("killed by zombie at ")
    assert "2 from zombie" in death.detail["why"]
