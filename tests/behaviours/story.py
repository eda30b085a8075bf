"""The two days of the memory story. Each is run in a process of its own, and prints what it saw as JSON."""

import json
import sys

from sapwood import Agent
from sapwood.sim import World
from sapwood.testing.scripted import ScriptedModel


def scene():
    world = World.flat()
    world.grow_tree("oak", at=(-6, 64, 0))
    bot = world.join("Bot", at=(0, 64, 0))
    alex = world.join("Alex", at=(3, 64, 0), inventory={"bread": 3})
    sam = world.join("Sam", at=(0, 64, 2))
    world.join("Owner", at=(0, 64, -12), creative=True)
    return world, bot, alex, sam


def first_day(memory):
    world, bot, alex, sam = scene()
    with Agent(bot, owners=["Owner"], memory=memory) as agent:
        world.run(agent, seconds=1)
        alex.toss("bread", 3, toward=bot)
        world.run(agent, seconds=5)
        sam.hit(bot)
        world.run(agent, seconds=5)
        agent.order("remember here as home")
        world.run(agent, seconds=1)
    return {"bread": bot.inventory["bread"]}


def conclude(request):
    """A model that sees a gift among the memories, and wants to return the favour."""
    memories = [
        line[2:].split(". ", 1) for line in request.turns[-1].content.splitlines() if line[2].isdigit()
    ]
    evidence = [int(number) for number, text in memories if "gave me" in text]
    return {
        "insights": [{"evidence": evidence, "text": "Alex is kind to me.", "goal": "repay Alex's kindness"}]
    }


def second_day(memory):
    world, bot, alex, sam = scene()
    bot.give("apple", 2)
    model = ScriptedModel("give Alex 1 apple", chat=["Hello."], reflect=[conclude])
    with Agent(bot, owners=["Owner"], memory=memory, model=model) as agent:
        for n in range(3):
            alex.say(f"hello Bot {n}", to="Bot")
            sam.say(f"hello Bot {n}", to="Bot")
            world.run(agent, seconds=3)
        answered = [entry.detail["to"] for entry in agent.journal if entry.kind == "say" and entry.detail]
        for logs in (1, 2, 3):
            agent.order(f"get {logs} oak log")
        goals = agent.mind.goals
        world.run(agent, seconds=300, until=lambda: goals.all and not goals.open)
        return {
            "prompt": model.asked("chat")[0].prompt,
            "answered": answered,
            "evidence": [
                memory.text for insight in agent.mind.memory.insights for memory in insight.evidence
            ],
            "goals": [[goal.text, goal.state] for goal in goals.all],
            "apples": [alex.inventory["apple"], sam.inventory["apple"]],
            "places": list(agent.mind.places),
        }


if __name__ == "__main__":
    print(json.dumps({"first": first_day, "second": second_day}[sys.argv[1]](sys.argv[2])))
