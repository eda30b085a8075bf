"""A bot, a bus and a character on loopback, with the world's clock in the test's hands."""

import time
from contextlib import ExitStack, contextmanager

from sapwood import Agent
from sapwood.debug import Recorder
from sapwood.spark import Character, ContextUpdate, Link, LocalBus, Notify, Timing

BOT = "minecraft-bot"
TOKEN = "open sesame"
BRISK = Timing(first_retry=0.02, longest_retry=0.2)


def eventually(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


class Stage:
    def __init__(self, world, agent, bus, link, character):
        self.world, self.agent, self.bus, self.link, self.character = world, agent, bus, link, character
        self.bot = agent.body

    def run(self, until, seconds=600):
        assert self.world.run(self.agent, seconds=seconds, until=until), [*self.agent.journal][-12:]

    def deliver(self, send):
        """Send something, and hold the world still until it has crossed the sockets."""
        waiting = self.agent.mind.inbox._waiting
        before = sum(message.topic in ("airi.command", "airi.context") for message in list(waiting))
        sent = send()
        eventually(lambda: sum(m.topic in ("airi.command", "airi.context") for m in list(waiting)) > before)
        self.world.run(self.agent, ticks=1)
        return sent

    def command(self, *options, **fields):
        return self.deliver(lambda: self.character.command(BOT, *options, **fields))

    def tell(self, text, **fields):
        self.deliver(lambda: self.character.tell(BOT, text, **fields))

    def task(self, command):
        return next((task for task in self.agent.tasks if task.tags.get("airi") == command), None)

    def finish(self, command, seconds=600):
        """Play until a command has ended, and return its final emit."""
        if task := self.task(command):
            self.run(lambda: not task.open, seconds)
        return eventually(lambda: self.character.outcome(command))

    def states(self, command):
        """The states that the character was told, without runs of repeats."""
        states = [emit.state for emit in self.character.progress(command)]
        return [state for state, before in zip(states, [None, *states], strict=False) if state != before]

    def notes(self, command):
        return " | ".join(emit.note for emit in self.character.progress(command))

    def notified(self, kind, about=""):
        """Play until the bot sends such a notify, and return it as the character got it."""
        journal = self.agent.journal
        self.run(
            lambda: any(e.kind == "airi" and e.text.startswith(kind) and about in e.text for e in journal), 90
        )
        heard = self.character.heard
        return eventually(lambda: [n for n in heard(Notify) if n.kind == kind and about in n.headline])[0]

    def latest(self, lane):
        return next((u for u in reversed(self.character.heard(ContextUpdate)) if u.lane == lane), None)

    def summary(self, about):
        heard = self.character.heard
        return eventually(lambda: [u for u in heard(ContextUpdate) if u.lane == "game" and about in u.text])[
            0
        ]


@contextmanager
def staged(world, inventory=None, record=None, **options):
    with ExitStack() as stack:
        bus = stack.enter_context(LocalBus(token=TOKEN))
        character = stack.enter_context(Character(bus.url, TOKEN, timing=BRISK))
        agent = stack.enter_context(
            Agent(world.join("Bot", (0, 64, 0), inventory), owners=["Alex"], **options)
        )
        if record:
            Recorder(agent, record)
        link = Link(agent, bus.url, TOKEN, BOT, BRISK)
        eventually(lambda: BOT in character.bots and link.connected and link.bus.peers)
        world.run(agent, ticks=2)
        yield Stage(world, agent, bus, link, character)
