"""A bot with a few things, its owner and a bystander, for seeing what a line comes to."""

import re
from pathlib import Path
from typing import NamedTuple

from sapwood.behaviours.conscious import Line
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands

CARRIED = {
    "stone_pickaxe": 1,
    "iron_sword": 1,
    "iron_helmet": 1,
    "oak_log": 12,
    "bread": 5,
    "torch": 16,
    "raw_iron": 3,
    "beef": 4,
    "dirt": 20,
}
CONTROLS = {"stop": "Stopped", "pause": "Paused", "resume": "Nothing is paused", "status": "I'm idle"}


class Outcome(NamedTuple):
    steps: str
    said: str

    def meets(self, label):
        mark, wanted = label[0], label[1:].strip()
        if mark not in "?>!-":
            return bool(re.fullmatch(label, self.steps, re.IGNORECASE))
        wanted = CONTROLS[wanted] if mark == "!" else wanted
        is_obeyed = mark != "!" and self.said.startswith(("Stopped", "Paused"))
        return (
            not (self.steps or is_obeyed)
            and bool(re.search(wanted, self.said))
            and (mark != "?" or "?" in self.said)
        )


class Talk(Errands):
    def __init__(self, inventory=CARRIED, **options):
        super().__init__(World.flat(), inventory, **options)
        self.sam = self.world.join("Sam", at=(-6, 64, 4), creative=True)
        self.world.chest((3, 64, -3), {"coal": 9})
        self.run(0.5)
        self.agent.mind.places.mark("home", (5, 64, 5), "overworld")

    def hear(self, text, sender="Alex"):
        """What a line comes to, which is then called off."""
        agent, conscious = self.agent, self.agent.conscious
        began, known = agent.journal.note("chat", text), {task.id for task in agent.tasks}
        conscious.hear(Line(sender, text))
        steps = [step for task in agent.tasks if task.id not in known for step in conscious.steps(task)]
        if steps and all(isinstance(step, Question) for step in steps):
            conscious.instants.tick(agent.context, agent.root)
            steps = []
        agent.mind.tasks.drop_all("the test is over")
        said = [entry.text for entry in agent.journal if entry.kind == "say" and entry.id > began]
        return Outcome("; ".join(map(str, steps)), " ".join(said))

    def afresh(self, text):
        """The same, as the first line of a conversation."""
        self.hear("protect 900 0 900 901 1 901")
        return self.hear(text)


def labelled_lines():
    text = (Path(__file__).parent / "lines.txt").read_text(encoding="utf-8")
    return [tuple(line.split(" => ")) for line in text.splitlines() if not line.startswith("#")]
