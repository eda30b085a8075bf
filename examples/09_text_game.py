"""The trees, the mind and the model client in a text game that has nothing to do with Minecraft.

A butler is asked for tea in plain words, is interrupted by the cat, and remembers it all. The model is
scripted; to use a real one, pass its name and base URL: `python examples/09_text_game.py NAME URL`.
"""

import sys
import time
from typing import Literal

from sapwood.behaviours.conscious import (
    Conscious,
    Lesson,
    Line,
    Orchestrator,
    Repertoire,
    Setting,
    Step,
    Work,
    mental,
)
from sapwood.llm import Model
from sapwood.mind import Mind, Persona
from sapwood.testing.scripted import ScriptedModel
from sapwood.trees import Executor, Failed, Priority, Reflex, Routine, Together


class Go(Step):
    """Walk to a room."""

    room: Literal["parlour", "kitchen"]

    def run(self, house, job):
        yield from [None] * 10
        house.room = self.room
        print(f"  The butler enters the {self.room}.")


class Brew(Step):
    """Make tea, in the kitchen."""

    def run(self, house, job):
        if house.room != "kitchen":
            raise Failed("the kettle is in the kitchen")
        yield from [None] * 30
        print("  The kettle whistles.")


def shoo(house):
    print("  The cat is on the table! The butler drops everything and shoos it.")
    yield
    house.cat_is_loose = False
    house.mind.experience("danger", "The cat went for the cream")


class House(Setting):
    """The whole game. It is the tree's context, and tells the model about itself."""

    role = "a butler in a country house"
    lessons = (Lesson("wait in the kitchen", "go kitchen"), Lesson("good morning", "", "Good morning."))

    def __init__(self, model):
        self.room, self.cat_is_loose = "parlour", False
        self.mind = Mind("Butler", persona=Persona(voice="dry and formal"))
        self.conscious = Conscious("Butler", self.mind.tasks, Repertoire([Go, Brew]), self.speak, ["Ada"])
        self.orchestrator = Orchestrator(self.mind, self.conscious, self, model)

    def speak(self, text, to):
        print(f"<Butler> {text}")

    def world(self, *, private):
        return [f"You are in the {self.room}. Ada is in the parlour."]


plan = {"steps": "go kitchen then brew then go parlour", "say": "Very good."}
house = House(Model(*sys.argv[1:]) if sys.argv[1:] else ScriptedModel(plan))
body = Priority(
    "body", [Reflex("cat", when=lambda house: house.cat_is_loose, do=Routine("shoo", shoo)), Work()]
)
executor = Executor(Together("butler", [body, mental()]), house)

print("<Ada> I could do with a cup of tea")
house.conscious.hear(Line("Ada", "I could do with a cup of tea"))
tick = 0
while house.mind.tasks.open or house.conscious.voice.busy:
    tick += 1
    house.cat_is_loose |= tick == 35
    house.mind.tick(tick)
    executor.tick()
    house.conscious.tick()
    if house.mind.jobs.calling:
        time.sleep(0.05)

print("\nThe butler remembers:")
for memory in house.mind.memory.latest:
    print(f"  {memory.importance:.2f}  {memory.text}")
house.mind.close()
