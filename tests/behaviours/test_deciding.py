"""A plan that looks before it decides, and words that promise no more than the plan."""

import pytest

from sapwood import Agent
from sapwood.behaviours.conscious.thinking import honesty
from sapwood.debug import Recorder, replay
from sapwood.sim import World
from sapwood.testing.scripted import NEVER, ScriptedModel

REQUEST = "if the storeroom could do with sticks, make some"
LOOK = "take stock of sticks then decide"


def sensible(request):
    return "get 4 sticks" if "hold no stick" in request.turns[-1].content else ""


def storeroom(model, sticks=0, **options):
    world = World.flat()
    world.chest((6, 64, 0), {"coal": 3})
    world.chest((6, 64, 3), {"stick": sticks} if sticks else {})
    bot = world.join("Bot", at=(0, 64, 0), inventory={"oak_planks": 2})
    alex = world.join("Alex", at=(3, 64, 0), creative=True)
    return world, bot, alex, Agent(bot, owners=["Alex"], model=model, **options)


def see_through(world, agent):
    assert world.run(agent, seconds=40, until=lambda: agent.tasks and not agent.mind.tasks.open)
    world.run(agent, seconds=3)
    return " ".join(text for name, text in world.chat if name == "Bot")


@pytest.mark.parametrize(
    "first", [LOOK, f"{LOOK} then get 4 sticks", "take stock of sticks then get 4 sticks"]
)
@pytest.mark.parametrize(("stored", "made"), [(0, 4), (9, 0)])
def test_what_the_chests_hold_decides_what_is_done(first, stored, made):
    model = ScriptedModel(first, sensible)
    world, bot, alex, agent = storeroom(model, stored)
    alex.say(REQUEST)
    said = see_through(world, agent)
    assert (bot.inventory["stick"], agent.tasks[0].state, len(model.requests)) == (made, "done", 2)
    assert f"2 chests hold {stored or 'no'} stick" in said


@pytest.mark.parametrize("again", [LOOK, "decide", "look in chest then decide"])
def test_a_model_that_never_decides_is_stopped(again):
    model = ScriptedModel(LOOK, again)
    world, _, alex, agent = storeroom(model)
    alex.say(REQUEST)
    see_through(world, agent)
    assert agent.tasks[0].state == "blocked"
    assert len(model.requests) <= 3


@pytest.mark.parametrize("stopped_when", ["looking", "deciding"])
def test_a_restart_loses_neither_the_look_nor_the_decision(tmp_path, stopped_when):
    model = ScriptedModel(LOOK, NEVER)
    world, bot, alex, agent = storeroom(model, memory=tmp_path / "bot.db")
    with agent:
        alex.say(REQUEST)
        moment = {"looking": lambda: agent.mind.tasks.primary, "deciding": lambda: len(model.requests) == 2}
        assert world.run(agent, seconds=20, until=moment[stopped_when])
    later = ScriptedModel(sensible)
    with Agent(bot, owners=["Alex"], model=later, memory=tmp_path / "bot.db") as agent:
        see_through(world, agent)
    assert (bot.inventory["stick"], len(later.requests)) == (4, 1)


def test_a_look_and_its_decision_replay(tmp_path):
    world, bot, alex, agent = storeroom(ScriptedModel(LOOK, sensible))
    with agent:
        Recorder(agent, tmp_path / "run.rec")
        alex.say(REQUEST)
        see_through(world, agent)
    assert bot.inventory["stick"] == 4
    assert replay(tmp_path / "run.rec") is None


@pytest.mark.parametrize(
    "answer",
    [
        {"steps": [], "say": "Sure, I'll keep the chest full of bread."},
        {"steps": [], "say": "From now on the chest is full."},
        {"steps": "get 4 sticks", "say": "Sure! I'm going to keep the chest full as well."},
        {"steps": [{"do": "say", "text": "I will keep the chest full"}], "say": ""},
    ],
)
def test_a_promise_that_no_step_backs_is_not_spoken(answer):
    world, _, alex, agent = storeroom(ScriptedModel(answer))
    alex.say("I worry about our supplies")
    assert "chest" not in see_through(world, agent)


@pytest.mark.parametrize(
    "line", ["I'll miss you!", "I will never tire of it.", "Let me think.", "I'll be fine."]
)
def test_a_turn_of_phrase_is_no_promise(line):
    assert not honesty.promises(line)


@pytest.mark.parametrize(
    ("line", "acts_on"),
    [
        ("if we have no sticks in the chests, make 4", {0}),
        ("unless there are sticks in storage make 4", {0}),
        ("make 4 sticks if the chests have under 9 sticks", {0, 8}),
        ("if there's more than 8 sticks stored, say plenty, otherwise make 4", {0, 8}),
        ("check if we have at least 8 sticks and if so make 4", {8, 9}),
    ],
)
@pytest.mark.parametrize("stored", [0, 8, 9])
def test_a_count_is_checked_with_no_model(line, acts_on, stored):
    world, bot, alex, agent = storeroom(None, stored)
    alex.say(line)
    said = see_through(world, agent)
    assert (bot.inventory["stick"], agent.tasks[0].state) == (4 * (stored in acts_on), "done")
    assert f"2 chests hold {stored or 'no'} stick" in said


def test_with_no_chest_near_nothing_is_stored():
    world = World.flat()
    bot = world.join("Bot", inventory={"oak_planks": 2})
    agent = Agent(bot, owners=["Alex"])
    agent.order("if we have no sticks in the chests, make 4")
    assert "there is no chest near" in see_through(world, agent)
    assert bot.inventory["stick"] == 4
