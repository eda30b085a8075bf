"""A bot and its owner, for tests that give an order and look at the world."""

import math

from sapwood import Agent
from sapwood.behaviours.reflexes import default_reflexes
from sapwood.behaviours.tree import default_tree
from sapwood.game.items import ITEMS
from sapwood.testing import Faulty
from sapwood.trees import Reflex, Routine

TREASURES = [name for name in ITEMS if name.endswith(("_dye", "_wool", "_carpet"))]


class Errands:
    def __init__(self, world, inventory=None, at=(0, 64, 0), alex=(-3, 64, -3), **options):
        self.world = world
        self.bot = world.join("Bot", at=at, inventory=inventory)
        self.alex = world.join("Alex", at=alex, creative=True)
        self.link = Faulty(self.bot)
        self.options = options
        self.agent = Agent(self.link, owners=["Alex"], **options)

    def order(self, text):
        """Give an order, and return its task as soon as it is taken."""
        known = len(self.agent.tasks)
        self.alex.say(text)
        assert self.run(5, lambda: len(self.agent.tasks) > known), self.said()
        return self.agent.tasks[-1]

    def run(self, seconds, until=None):
        return self.world.run(self.agent, seconds=seconds, until=until)

    def finish(self, task, seconds=300):
        assert self.run(seconds, lambda: not task.open), f"still at it: {task.progress}"
        return task

    def does(self, text, seconds=300):
        task = self.finish(self.order(text), seconds)
        assert task.state == "done", task.reason
        return task

    def cannot(self, text, seconds=300):
        """Give an order that must end blocked, and return the reason."""
        task = self.finish(self.order(text), seconds)
        assert task.state == "blocked"
        return task.reason

    def restart(self):
        """Close the agent and start another on the same body. Returns the task that it takes up again."""
        self.agent.close()
        self.agent = Agent(self.link, owners=["Alex"], **self.options)
        assert self.run(2, lambda: self.agent.tasks)
        return self.agent.tasks[-1]

    def said(self):
        self.run(3)
        return [text for sender, text in self.world.chat if sender == "Bot"]

    def journal(self, kind):
        return [entry.text for entry in self.agent.journal if entry.kind == kind]

    def distance_to(self, where):
        return math.dist(self.bot.position, getattr(where, "position", where))


def startled_at(tick):
    """The default tree, under a reflex that takes the body for a second at one tick."""
    startle = Reflex(
        "startle", lambda ctx: ctx.senses.tick == tick, Routine("freeze", lambda ctx: ctx.wait(20))
    )
    return default_tree([startle, *default_reflexes()])


def plant_wood(world, trees=3, species="oak", west=8):
    for n in range(trees):
        world.grow_tree(species, at=(west + 6 * (n % 4), 64, 6 * (n // 4)))


def blocks_in(world, low, high):
    return world.terrain.box(low, high).tolist()


def build_house(world, walls="oak_planks"):
    """A closed house from (10, 63, -3) to (16, 67, 3), with its door on the far side from the origin."""
    world.fill((10, 63, -3), (16, 67, 3), walls)
    world.fill((11, 64, -2), (15, 66, 2), "air")
    world.fill((16, 64, 0), (16, 65, 0), "air")
    world.set_block((16, 64, 0), "oak_door", facing="west")
    return lambda: blocks_in(world, (10, 63, -3), (16, 67, 3))
