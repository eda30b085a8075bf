"""A tiny game for testing the conscious layer: pick fruit, give it away, walk about."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from sapwood.behaviours.conscious import Conscious, Impossible, Line, Repertoire, Step, Work
from sapwood.mind.journal import Journal
from sapwood.mind.tasks import Tasks
from sapwood.trees import Action, Executor, Failed, Priority, Reflex, Status

FRUITS = ("apple", "red plum", "green plum", "durian")


def fruit(text):
    name = str(text).lower().removesuffix("s")
    if name == "plum":
        raise ValueError("Red plum or green plum?")
    if name not in FRUITS:
        raise ValueError(f"There is no fruit called {text!r}.")
    return name


Fruit = Annotated[str, BeforeValidator(fruit)]
Count = Annotated[int, BeforeValidator(lambda n: 12 if n == "a dozen" else n), Field(ge=1)]
Spot = Annotated[
    tuple[int, int],
    BeforeValidator(lambda at: at.replace(",", " ").split() if isinstance(at, str) else at),
    Field(description="x y"),
]


class Pick(Step):
    """Pick fruit until so many are held."""

    orders = ("get|pick [me] [{count}] {fruit}",)
    fruit: Fruit
    count: Count = 1

    def run(self, ctx, job):
        if self.fruit == "durian":
            raise Impossible("none grows here")
        while not self.done(ctx, job):
            yield
            ctx.held[self.fruit] += 1
            job.progress(ctx.held[self.fruit], self.count)

    def done(self, ctx, job):
        return ctx.held[self.fruit] >= self.count


class Give(Step):
    """Hand fruit over."""

    orders = ("give me [{count}] {fruit}",)
    fruit: Fruit
    count: Count = 1

    def run(self, ctx, job):
        while not self.done(ctx, job):
            ctx.tries += 1
            if not ctx.held[self.fruit]:
                raise Failed(f"I have no {self.fruit}")
            yield
            ctx.held[self.fruit] -= 1
            ctx.given[job.requester] += 1
            job.notes["given"] = job.notes.get("given", 0) + 1
        job.result = f"gave you {self.count} {self.fruit}"

    def done(self, ctx, job):
        return job.notes.get("given", 0) >= self.count


class WalkTo(Step):
    """Walk to a spot."""

    orders = ("goto {spot} [{pace}]", "go [to] {spot} [{pace}]")
    spot: Spot
    pace: Literal["fast", "slowly"] | None = None

    def run(self, ctx, job):
        yield
        if self.spot != (13, 13):  # a place where walking seems to work and does not
            ctx.spot = self.spot

    def done(self, ctx, job):
        return ctx.spot == self.spot


class Follow(Step):
    """Follow whoever asks."""

    orders = ("follow me",)
    endless = True

    def run(self, ctx, job):
        while True:
            yield


class Say(Step):
    """Say something."""

    verbatim = silent = True
    text: str

    def run(self, ctx, job):
        ctx.conscious.voice.say(self.text)
        yield


SKILLS = (Pick, Give, WalkTo, Follow, Say)


class Orchard:
    """The context, the tree and the clock in one."""

    def __init__(self, owners=("Alex",), strict=True):
        self.held, self.given, self.spot, self.tries, self.wasps = Counter(), Counter(), (0, 0), 0, False
        self.sent = []
        self.journal = Journal()
        self.tasks = Tasks(self.journal)
        self.conscious = Conscious("Bot", self.tasks, Repertoire(SKILLS), self.send, owners)
        swat = Action("swat", lambda ctx: Status.RUNNING if ctx.wasps else Status.SUCCESS)
        idle = Action("idle", lambda ctx: Status.RUNNING)
        self.root = Priority("body", [Reflex("wasps", lambda ctx: ctx.wasps, swat), Work(), idle])
        self.tree = Executor(self.root, self, strict)

    def send(self, text, to):
        self.sent.append((text, to))

    @property
    def chat(self):
        return " ".join(text for text, _ in self.sent)

    @property
    def states(self):
        return [task.state for task in self.tasks]

    def hear(self, text, sender="Alex", whisper=False, ticks=1):
        self.conscious.hear(Line(sender, text, whisper, self.journal.note("chat", text)))
        self.run(ticks)

    def run(self, ticks):
        for _ in range(ticks):
            self.journal.tick += 1
            self.tree.tick()
            self.conscious.tick()
