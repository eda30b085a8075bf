"""The orchard, with a mind and a model."""

import time

from sapwood.behaviours.conscious import Conscious, Lesson, Orchestrator, Repertoire, Setting, mental
from sapwood.mind import Mind
from sapwood.trees import Executor, Together
from tests.behaviours.conscious.orchard import SKILLS, Orchard


class Thoughtful(Orchard, Setting):
    lessons = (Lesson("fetch an apple", "get 1 apple"), Lesson("juggle", "juggle 3 apples"))
    harmless = ("pick", "walk_to")

    def __init__(self, model, owners=("Alex",), **mind):
        super().__init__()
        self.mind = Mind(**mind)
        self.journal, self.tasks, self.near = self.mind.journal, self.mind.tasks, ["Alex", "Sam"]
        self.conscious = Conscious(self.mind.name, self.tasks, Repertoire(SKILLS), self.send, owners)
        self.orchestrator = Orchestrator(self.mind, self.conscious, self, model)
        self.tree = Executor(Together("root", [self.root, mental()]), self, True)

    @property
    def reflex(self):
        return "wasps" if self.wasps else None

    def present(self):
        return self.near

    def report(self, topic):
        return f"I hold {self.held['apple']} apples." if topic == "inventory" else f"I stand at {self.spot}."

    def run(self, ticks):
        for _ in range(ticks):
            self.mind.tick(self.journal.tick + 1)
            self.tree.tick()
            self.conscious.tick()

    def settle(self):
        """Run until no task is open, giving a real call the time that it needs."""
        deadline = time.monotonic() + 120
        while self.tasks.open or self.conscious.voice.busy:
            assert time.monotonic() < deadline
            self.run(1)
            time.sleep(0.005 * self.mind.jobs.calling)

    def live_through_a_lot(self, fruit="plums"):
        for n in range(5):
            self.mind.experience("gift", f"Alex gave me {n + 1} {fruit}", who="Alex")
