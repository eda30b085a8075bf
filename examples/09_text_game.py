"""The trees, the mind and the model client in a text game that has nothing to do with Minecraft.

A butler is asked for tea in plain words, is interrupted by the cat, and remembers it all. The model is
scripted; to use a real one, pass its name and base URL: `python examples/09_text_game.py NAME URL`.
"""

import sys
import time
from typing import Literal

from sapwood import Core
from sapwood.behaviours.conscious import CoreContext, Lesson, Setting, Step, Work, mental
from sapwood.llm import Model
from sapwood.mind import Persona
from sapwood.testing import ScriptedModel
from sapwood.trees import Failed, Priority, Reflex, Routine, Together


class House:
    """The whole game, and the butler's body in it. A command is the facts to change."""

    name, world_id, simulated = "Butler", "the manor", True

    def __init__(self):
        self.facts = {"room": "parlour", "cat": "asleep", "tea": "in the caddy"}

    def sense(self):
        return dict(self.facts)

    def start(self, change):
        self.facts |= change
        print(*(f"  [{thing}: {state}]" for thing, state in change.items()))


class Go(Step):
    """Walk to a room."""

    room: Literal["parlour", "kitchen"]

    def run(self, ctx, job):
        yield from ctx.wait(10)
        yield from ctx.do({"room": self.room})

    def done(self, ctx, job):
        return ctx.senses["room"] == self.room


class Brew(Step):
    """Make tea, in the kitchen."""

    def run(self, ctx, job):
        if ctx.senses["room"] != "kitchen":
            raise Failed("the kettle is in the kitchen")
        yield from ctx.wait(30)
        yield from ctx.do({"tea": "brewed"})

    def done(self, ctx, job):
        return ctx.senses["tea"] == "brewed"


def shoo(ctx):
    yield from ctx.do({"cat": "shooed"})
    ctx.mind.experience("danger", "The cat went for the cream")


class Speaking(CoreContext):
    def send(self, text, to):
        print(f"<Butler> {text}")


class Manor(Setting):
    """What the model is told about the game."""

    role = "a butler in a country house"
    lessons = (Lesson("wait in the kitchen", "go kitchen"), Lesson("good morning", "", "Good morning."))

    def __init__(self, ctx):
        self.ctx = ctx

    def world(self, *, private):
        return [f"You are in the {self.ctx.senses['room']}. Ada is in the parlour."]


cat = Reflex("cat", when=lambda ctx: ctx.senses["cat"] == "on the table", do=Routine("shoo", shoo))
plan = {"steps": "go kitchen then brew then go parlour", "say": "Very good."}
house = House()
with Core(
    house,
    tree=Together("butler", [Priority("body", [cat, Work()]), mental()]),
    skills=[Go, Brew],
    owners=["Ada"],
    model=Model(*sys.argv[1:]) if sys.argv[1:] else ScriptedModel(plan),
    persona=Persona(voice="dry and formal"),
    context=Speaking,
    setting=Manor,
) as butler:
    print("<Ada> I could do with a cup of tea")
    butler.order("I could do with a cup of tea")
    while butler.busy:
        butler.tick()
        if butler.context.tick == 35:
            house.start({"cat": "on the table"})
        if butler.thinking:
            time.sleep(0.05)

    print("\nThe butler remembers:")
    for memory in butler.mind.memory.latest:
        print(f"  {memory.importance:.2f}  {memory.text}")
