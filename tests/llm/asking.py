"""Requests to put to an endpoint, from the smallest to the largest that an agent makes."""

import asyncio
from functools import cache
from unittest.mock import patch

from sapwood import Agent
from sapwood.llm.briefing import Briefing
from sapwood.llm.chat import converse
from sapwood.llm.planner import Planner
from sapwood.mind import Experience, Recollection
from sapwood.mind.experiences import Insight
from sapwood.mind.relationships import Relationship
from sapwood.sim import World
from sapwood.testing import ScriptedModel

HELLO = {"say": "Hello!"}
PLAN = {"steps": [{"do": "bring", "item": "wooden_pickaxe", "count": 1}], "say": "On it."}
WISH = "could you possibly whip up a wooden pickaxe for me?"


def greeting(stranger=False, line="hi"):
    return converse("You are Bot.", Briefing(), f"Alex: {line}", stranger=stranger)


def ask(model, request=None, **how):
    return asyncio.run(model.complete(request or greeting(**how)))


def planning(text=WISH, briefing=None, setback=None):
    """What an agent with all the built-in skills asks its planner."""
    planner, _, brief, examples, none, steps, _ = _planners_arguments()
    return planner.request(text, briefing or brief, examples, setback or none, steps)


@cache
def _planners_arguments():
    world = World.flat()
    alex = world.join("Alex", at=(3, 64, 0))
    with (
        patch.object(Planner, "request", autospec=True, side_effect=Planner.request) as request,
        Agent(world.join("Bot", at=(0, 64, 0)), owners=["Alex"], model=ScriptedModel("")) as agent,
    ):
        alex.say(WISH)
        assert world.run(agent, seconds=5, until=lambda: request.called)
    return request.call_args.args


def full_briefing(filler="a chest at -1204 64 3877 holds 17 polished_deepslate"):
    def lines(topic):
        return [f"{topic} {number}: {filler}" for number in range(24)]

    def memories(topic, first):
        return tuple(
            Experience("talk", text, 0.5, id=number) for number, text in enumerate(lines(topic), first)
        )

    people = {name: Relationship(0.5, {"gift": 3}) for name in ("Alex", "Sam", "Robin", "Kim")}
    insights = tuple(Insight(text, ()) for text in lines("insight"))
    found = Recollection(memories("memory", 1), insights, {name: memories(name, 100) for name in people})
    return Briefing(lines("world"), lines("percept"), lines("hint"), people, found, lines("talk"))
