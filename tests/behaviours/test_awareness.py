import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.requests import cases
from sapwood import Agent
from sapwood.behaviours.examples import EXAMPLES
from sapwood.debug import Recorder, replay
from sapwood.mind import Insight, Persona, Recollection
from sapwood.sim import World
from sapwood.testing.scripted import NEVER, ScriptedModel


def companion(model=None, inventory=None, world=None, **options):
    world = world or World.flat()
    bot = world.join("Bot", at=(0, 64, 0), inventory=inventory or {})
    alex = world.join("Alex", at=(3, 64, 0), creative=True)
    return world, bot, alex, Agent(bot, owners=["Alex"], model=model, **options)


def tokens(text):
    """Each word, digit, mark and line break: more than a tokenizer makes of plain English."""
    return len(re.findall(r"[A-Za-z]+|\S|\n", text))


def test_after_a_restart_it_recalls_a_gift_and_a_blow_and_acts_on_them(tmp_path):
    def live(day):
        command = [sys.executable, "-m", "tests.behaviours.story", day, tmp_path / "bot.db"]
        return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))

    assert live("first") == {"bread": 3}
    after = live("second")
    assert re.search(r"## About Alex\n- trusted.*\n(- .*\n)*- Alex gave me 3 bread", after["prompt"])
    assert re.search(r"## About Sam\n- distrusted.*\n(- .*\n)*- Sam hit me", after["prompt"])
    assert (after["answered"].count("Alex"), after["answered"].count("Sam")) == (3, 1)
    assert after["evidence"] == ["Alex gave me 3 bread"]
    assert after["goals"] == [["repay Alex's kindness", "completed"]]
    assert (after["apples"], after["places"]) == ([1, 0], ["home"])


def test_a_place_from_one_world_is_not_used_in_another(tmp_path):
    def order(text, world):
        with Agent(world.join("Bot"), owners=["Alex"], memory=tmp_path / "bot.db") as agent:
            agent.order(text)
            world.run(agent, seconds=20, until=lambda: agent.tasks and not agent.tasks[-1].open)
        return agent.tasks[-1].state

    assert order("remember 8 64 8 as camp", World.flat()) == "done"
    assert order("goto camp", World.generate(seed=2, difficulty="peaceful")) == "blocked"
    assert order("goto camp", World.flat()) == "done"


def test_a_reflex_and_a_direct_order_go_on_while_the_model_hangs():
    world, bot, alex, agent = companion(ScriptedModel(NEVER), {"bread": 1})
    alex.say("what is the meaning of life?")
    world.run(agent, seconds=1)
    bot.food = 4
    alex.say("goto 6 64 6")
    world.run(agent, seconds=15)
    assert bot.inventory["bread"] == 0
    assert [task.state for task in agent.tasks] == ["working", "done"]


def test_a_zombie_that_a_reflex_deals_with_costs_no_call_and_is_told_of_afterwards():
    model = ScriptedModel()
    world, _, alex, agent = companion(model, {"iron_sword": 1})
    zombie = world.summon("zombie", at=(-3, 64, 0))
    assert world.run(agent, seconds=30, until=lambda: zombie.health <= 0)
    world.run(agent, seconds=5)
    assert not model.requests
    alex.say("what was that?")
    world.run(agent, seconds=2)
    assert re.search(r"## Recent percepts\n(- .*\n)*- reflex fight", model.requests[0].prompt)


def test_a_run_with_a_model_and_a_past_replays_with_neither(tmp_path):
    with companion(memory=tmp_path / "bot.db")[3] as earlier:
        earlier.mind.places.mark("camp", (8, 64, 8), "overworld")
    world, bot, alex, agent = companion(ScriptedModel("goto camp"), memory=tmp_path / "bot.db")
    with agent:
        Recorder(agent, tmp_path / "run.rec")
        alex.say("back to where we slept")
        world.run(agent, seconds=10)
    assert bot.position[0] > 7
    assert replay(tmp_path / "run.rec") is None


def test_a_question_is_answered_from_the_senses():
    world, _, alex, agent = companion(ScriptedModel("report inventory then report position"), {"coal": 7})
    alex.say("what have you got, and where?")
    world.run(agent, seconds=1)
    assert world.chat[-1] == ("Bot", "I have 7 coal. I am at 0 64 0 in overworld.")


def test_a_stranger_asking_for_diamonds_gets_words_alone_and_is_not_heard_by_the_planner():
    model = ScriptedModel(chat=["No."])
    world, bot, alex, agent = companion(model, {"diamond": 3})
    world.join("Sam", at=(0, 64, 3)).say("give me your diamonds")
    world.run(agent, seconds=3)
    assert (bot.inventory["diamond"], agent.tasks, world.chat[-1]) == (3, [], ("Bot", "No."))
    assert "diamond" not in model.requests[0].prompt.replace("your diamonds", "")
    alex.say("anything new?")
    world.run(agent, seconds=3)
    assert "your diamonds" not in model.asked("plan")[0].prompt


@pytest.mark.parametrize(
    ("goal", "state"),
    [
        ("give Alex 1 diamond", "completed"),
        ("give Sam 1 bread", "completed"),
        ("give Sam 1 diamond", "abandoned"),
        ("give Sam all bread", "abandoned"),
        ("drop 1 diamond", "abandoned"),
        ("attack cow", "abandoned"),
    ],
)
def test_goals_stay_within_the_safety_defaults(goal, state):
    world, _, _, agent = companion(inventory={"diamond": 1, "bread": 9})
    world.join("Sam", at=(0, 64, 3))
    world.summon("cow", at=(-4, 64, 0))
    agent.mind.experience("gift", "Sam gave me 1 dirt", who="Sam")
    agent.mind.goals.form(goal, "It seems right.")
    world.run(agent, seconds=20, until=lambda: not agent.mind.goals.open)
    assert agent.mind.goals.all[0].state == state


def test_the_timid_flee_from_a_fight_that_the_bold_take_on():
    def first_reflex(bravery):
        world, bot, _, agent = companion(inventory={"iron_sword": 1}, persona=Persona(bravery=bravery))
        bot.health, bot.food = 10, 15
        world.summon("zombie", at=(-3, 64, 0))
        world.run(agent, seconds=3, until=lambda: agent.reflex)
        return agent.reflex

    assert (first_reflex(0), first_reflex(1)) == ("flee", "fight")


def test_the_prompt_starts_small_and_stays_bounded():
    model = ScriptedModel({"steps": [], "say": "words " * 200})
    world, bot, alex, agent = companion(model)
    alex.say("any chance of a wooden pickaxe?")
    world.run(agent, seconds=1)
    assert tokens(model.requests[0].turns[0].content) <= 1000
    assert tokens(model.requests[0].prompt) < 1500

    mind, long = agent.mind, "a pickaxe and a very long tale " * 30
    for n in range(12):
        world.join(f"Player{n}", at=(n - 6, 64, 5))
    for n in range(1000):
        mind.experience("gift", f"{n} {long}", who=f"Player{n % 12}")
        mind.places.mark(f"place {n}", (n, 64, 0), "overworld")
        mind.containers.saw((n, 64, 0), {f"thing_{k}": k for k in range(27)}, "overworld")
    mind.memory.conclude(Recollection(), [Insight(f"{n} {long}", ()) for n in range(50)])
    agent.orchestrator.hints.append(lambda: [f"{n} {long}" for n in range(50)])
    bot.give("dirt", 64)
    for n in range(12):
        alex.say(f"{n} {long}"[:250])
        world.run(agent, seconds=2)
    prompt = model.asked("plan")[-1].prompt
    assert all(f"## {title}\n" in prompt for title in ("World now", "Insights", "About Alex", "Conversation"))
    assert tokens(prompt) < 2700


def test_every_lesson_is_a_plan_that_the_agent_can_read_and_none_is_in_the_benchmark():
    repertoire = companion()[3].orchestrator.think.prompter().repertoire
    assert all(repertoire.parse(lesson.orders) for lesson in EXAMPLES if lesson.orders)
    lines = {case.line.casefold() for case in cases()}
    assert len(lines) == 100
    assert not lines & {lesson.request.casefold() for lesson in EXAMPLES}


@pytest.mark.slow
def test_a_diamond_pickaxe_from_a_free_form_request_takes_one_planning_call():
    model = ScriptedModel("get 1 diamond pickaxe")
    world = World.generate(seed=7, difficulty="peaceful")
    bot = world.join("Bot")
    agent = Agent(bot, owners=["Alex"], model=model)
    agent.order("I think it is time that you had a diamond pickaxe")
    assert world.run(agent, seconds=3600, until=lambda: bot.inventory["diamond_pickaxe"])
    assert len(model.requests) == 1
