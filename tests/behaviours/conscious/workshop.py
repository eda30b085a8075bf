"""A game on the bare core, in which work is a list of the things that have been made."""

import json
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field

from sapwood import Core
from sapwood.behaviours.conscious import Do, Impossible, Step, Work, mental
from sapwood.trees import Failed, Priority, Reflex, Routine, Together, branch


class Bench:
    name, world_id, simulated = "Smith", "workshop", True

    def __init__(self):
        self.made, self.alarm = [], False

    def sense(self):
        return self

    def start(self, command):
        self.made.append(command)


class Make(Step):
    """Make things, one a tick."""

    orders = ("make [{count}] {thing}",)
    thing: str
    count: Annotated[int, Field(ge=1)] = 1

    def run(self, ctx, job):
        while (made := job.notes.get("made", 0)) < self.count:
            job.progress(made, self.count)
            yield
            job.notes["made"] = made + 1
            ctx.start(self.thing)

    def done(self, ctx, job):
        return job.notes.get("made", 0) >= self.count


class Botch(Step):
    """Make a start, and fail."""

    for_good: bool = True

    def run(self, ctx, job):
        yield
        ctx.start("a mess")
        raise (Impossible if self.for_good else Failed)("it broke")


class Assemble(Step):
    """Run other skills, in each of the ways that a skill may be written."""

    parts: str  # JSON for the parts, which the model's schema could not hold as such
    style: int = 0
    STYLES: ClassVar[int] = 5

    def run(self, ctx, job):
        for index, data in enumerate(json.loads(self.parts)):
            part = ctx.conscious.repertoire.load(data)
            if self.style == 0:
                yield from ctx.do(part)
            elif self.style == 1:
                yield from branch(Do(part))
                yield
            elif self.style == 2:
                yield from part.run(ctx, job)
            elif self.style == 3:
                job.notes["calls"] = job.notes.get("calls", 0) + 1
                yield from branch(Do(lambda ctx, part=part: part, name=f"part {index}"))
            elif index >= job.notes.get("next", 0):
                yield from ctx.do(part)
                job.notes["next"] = index + 1


class Size(BaseModel):
    things: int = Field(description="how many to make")


def workshop(*branches, bench=None, skills=(), **options):
    def ring(ctx):
        while ctx.senses.alarm:
            yield

    alarm = Reflex("alarm", lambda ctx: ctx.senses.alarm, Routine("ring", ring))
    tree = Together("root", [Priority("body", [alarm, Work(), *branches]), mental()])
    return Core(
        bench or Bench(), tree=tree, owners=["Alex"], skills=[Make, Botch, Assemble, *skills], **options
    )


def run(agent, ticks=500, until=None):
    for _ in range(ticks):
        agent.tick()
        if until and until():
            return True
    return False


def interrupt(agent, ticks=2):
    agent.body.alarm = True
    run(agent, ticks)
    agent.body.alarm = False


def said(agent):
    return [entry.text for entry in agent.journal if entry.kind == "say"]
