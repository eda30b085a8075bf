"""What every node of a Minecraft agent is given."""

import math
from collections.abc import Collection, Iterable
from typing import Any, overload

from msgspec.structs import replace

from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import CoreContext, Repertoire, Step
from sapwood.behaviours.conscious.plans.do import call
from sapwood.behaviours.knowledge import Knowledge
from sapwood.behaviours.knowledge.earmarks import Earmarks
from sapwood.behaviours.motor import Motor
from sapwood.behaviours.source import Source
from sapwood.bridge import Body, Command, Handle, Result, Senses
from sapwood.bridge.commands import Chat, Move
from sapwood.bridge.events import Echoed
from sapwood.bridge.senses import Me
from sapwood.mind import Mind
from sapwood.perception import Perception
from sapwood.trees import Script, Status, script

_NOTHING_YET = Senses(tick=0, time=0, me=Me(id=0, position=(0.0, 0.0, 0.0)))


class Context(CoreContext[Senses]):
    """One agent's senses, percepts, body and mind.

    `me` and `inventory` are this tick's, from `senses`. `land` and `claims` are those of its dimension.
    `inventory` leaves out what it has picked up of someone else's, so that nothing counts on that or uses it.
    """

    body: Body

    def __init__(
        self,
        body: Body,
        mind: Mind,
        repertoire: Repertoire,
        owners: Iterable[str],
        *,
        conduct: Conduct,
        sources: Iterable[type[Source]],
    ) -> None:
        super().__init__(body, mind, repertoire, owners)
        self.conduct = conduct
        self.terrain = body.terrain
        self.sources = {source.kind: source() for source in sources}
        self.senses = _NOTHING_YET
        self.me = self.senses.me
        self.inventory = self.senses.inventory
        self.percepts = Perception(body.name, self.conscious.owners)
        self.knowledge = Knowledge(self.terrain, mind, conduct.protected, self.conscious.is_owner)
        self.percepts.drops.owner_of = self.knowledge.owner_of
        self.earmarks = Earmarks()
        self.land = self.knowledge.land
        self.claims = self.land.claims

        self.motor = Motor(body)
        self.cancel, self.result = self.motor.cancel, self.motor.result
        self.on_command = self.motor.listeners
        self.on_command.append(self.knowledge.commanded)
        self.on_command.append(self._note_the_way)
        self.stopped = -math.inf
        """The tick on which it was last told to stop."""
        self.conscious.on_control.append(self._controlled)

    def sense(self) -> Senses:
        senses = self.body.sense()
        if namesakes := self.conscious.roll.namesakes:
            senses = _told_apart(senses, namesakes)
        self.senses = senses
        self.tick, self.me = senses.tick, senses.me
        for result in senses.results:
            self.motor.settle(result)
        for event in senses.events:
            if type(event) is Echoed:
                self.conscious.voice.confirm(event.text)
        self.knowledge.observe(senses)
        self.inventory = self.knowledge.debts.own(senses.inventory)
        self.land = self.knowledge.land
        self.claims = self.land.claims
        return senses

    def start(self, command: Command) -> Handle:
        """Begin a command without waiting for it, to use several limbs at once."""
        return self.motor.start(command)

    @overload
    def do(self, command: Command, /, patience: int | None = None) -> Script[Result]: ...
    @overload
    def do(self, skill: Step, /) -> Script[str]: ...
    @script
    def do(self, what: Command | Step, /, patience: int | None = None) -> Script[Any]:
        """Run a command to its end, or a skill as a child node.

        A command is cancelled on an interruption, or after `patience` ticks.
        """
        return call(what) if isinstance(what, Step) else self.motor.do(what, patience)

    def send(self, text: str, to: str | None) -> None:
        self.start(Chat(text, to))

    def _note_the_way(self, handle: Handle, command: Command | None) -> None:
        """A skill says whether it goes somewhere to be there. A tree's own script does, unless it gathers."""
        if not (type(command) is Move and command.waypoints and self.conscious.working):
            return
        jobs, branch = self.conscious.in_hand(), self.conscious.branches.current
        is_own = branch is not None and branch.status is Status.RUNNING
        meant = bool(jobs[-1].skill and jobs[-1].skill.arrives) if jobs else is_own
        task = None if is_own else self.conscious.tasks.primary
        to_be_there = meant and not self.knowledge.needed
        self.land.origins.moving(task, self.senses, command.waypoints[-1], to_be_there=to_be_there)

    def _controlled(self, word: str) -> None:
        if word == "stop":
            self.stopped = self.tick


def _told_apart(senses: Senses, namesakes: Collection[str]) -> Senses:
    """Players are looked up in any case, so one with an owner's name gets a label that no name matches."""
    entities = tuple(
        replace(each, label=f"{each.label} (a namesake)")
        if each.kind == "player" and each.label in namesakes
        else each
        for each in senses.entities
    )
    return replace(senses, entities=entities)
