"""Perception alone, in a simulated world."""

from sapwood.perception import Perception


class Watcher:
    """Stands in for an agent, and keeps every percept."""

    thinking = False

    def __init__(self, body, owners=()):
        self.body = body
        self.perception = Perception(body.name, owners)
        self.percepts = []
        self.unanswered = []

    def tick(self):
        self.percepts += self.perception.update(self.body.sense(), self.body.terrain)
        self.unanswered += self.perception.unanswered

    def of(self, kind):
        return [percept for percept in self.percepts if percept.kind == kind]
