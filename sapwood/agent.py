"""The Minecraft agent: the game-neutral core, with perception, skills and reflexes."""

import itertools
from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike
from typing import cast

from py_trees.behaviour import Behaviour

from sapwood.behaviours.actions.pointing import note_viewpoint
from sapwood.behaviours.briefing import MinecraftSetting
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Core, Line, Step
from sapwood.behaviours.conscious.team.mates import Roster
from sapwood.behaviours.context import Context
from sapwood.behaviours.journalling import Journalling
from sapwood.behaviours.modes import Mode, Modes
from sapwood.behaviours.skills import SKILLS
from sapwood.behaviours.sources import SOURCES, Source
from sapwood.behaviours.talk import MinecraftPhrasebook
from sapwood.behaviours.teamwork import Teamwork
from sapwood.behaviours.tree import default_tree
from sapwood.behaviours.warm_up import warm_up
from sapwood.bridge import Body, Senses
from sapwood.bridge.events import Died, Disconnected, Reconnected, Respawned, Said
from sapwood.errors import SapwoodError
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell
from sapwood.llm import LanguageModel
from sapwood.mind import Persona
from sapwood.mind.privacy import confidant_of
from sapwood.pace import Pace
from sapwood.perception import Percept
from sapwood.trees import halt

_UPHEAVALS = frozenset({Disconnected, Reconnected, Died, Respawned})
_LONGEST_LULL = 10  # ticks; a guard that waits on the clock is asked at each multiple of this


class Agent(Core[Context]):
    """A Minecraft player run by a behaviour tree. Call `tick` 20 times a second, or let a `World` do it.

    Only `owners` can give it orders. `tree` is a root node or a function that makes one, and replaces
    `default_tree()`. `skills` and `sources` are added to the built-in ones. The rest is as for `Core`.
    """

    body: Body

    def __init__(
        self,
        body: Body,
        *,
        owners: Iterable[str] = (),
        tree: Behaviour | Callable[[], Behaviour] | None = None,
        model: LanguageModel | None = None,
        memory: str | PathLike[str] | None = None,
        persona: Persona | None = None,
        skills: Iterable[type[Step]] = (),
        sources: Iterable[type[Source]] = (),
        conduct: Conduct | None = None,
        strict: bool | None = None,
    ) -> None:
        self.conduct = conduct or Conduct()
        super().__init__(
            body,
            tree=default_tree if tree is None else tree,
            owners=owners,
            model=model,
            memory=memory,
            persona=persona,
            skills=[*SKILLS, *skills],
            context=partial(Context, conduct=self.conduct, sources=[*SOURCES, *sources]),
            setting=MinecraftSetting,
            strict=strict,
        )
        self.perception = self.context.percepts
        self.awareness = cast(MinecraftSetting, self.setting)
        self.modes = Modes()
        self._journalling = Journalling(self.context, self.reflex_log)
        self._outage = ""
        self._journalled = 0
        self.phrasebook = MinecraftPhrasebook(self.context)
        self.conscious.use_phrasebook(self.phrasebook)
        self.conscious.status_lines.append(self._condition)
        self.mind.tasks.listeners.append(partial(note_viewpoint, self.context))
        self.context.team.on_roster.append(self._join_the_team)
        warm_up(self.context)

    @property
    def mode(self) -> Mode:
        """Idle, working, social, alert or emergency."""
        return self.modes.mode

    @property
    def online(self) -> bool:
        return self.context.senses.online

    def act(self) -> None:
        """Perceive, and then tick the tree unless the body is dead or offline."""
        senses = self.context.senses
        self.conscious.roll.see(senses.players)
        percepts = self.perception.update(senses, self.context.terrain)
        greetings = self._pass_on(percepts) if percepts or self.perception.unanswered else ()
        self.modes.update(self.context)
        if senses.events and not _UPHEAVALS.isdisjoint(map(type, senses.events)):
            self._follow_the_link(senses)
        # What the agent itself does to its tasks, its body and its mind shows in the journal.
        journalled, self._journalled = self._journalled, self.journal.written
        self.executor.run.lull = (
            self.perception.still and journalled == self._journalled and senses.tick % _LONGEST_LULL > 0
        )
        if senses.online:
            self.conscious.instants.tick(self.context, self.root)
            if senses.me.health > 0:
                self.executor.tick()
            if greetings and "greeting" not in self.perception.settled:
                for line in greetings:
                    self.conscious.hear(line)
            self.conscious.tick()

    def _pass_on(self, percepts: list[Percept]) -> list[Line]:
        """Pass this tick's percepts on. Greetings are returned unheard, since a reflex may answer them."""
        greetings: list[Line] = []
        mates = self.context.team.members
        greeted = {id(percept.event) for percept in percepts if percept.kind == "greeting"}
        for percept in percepts:
            cause = self._journalling.perceived(percept)
            if percept.who in mates:
                continue
            self.awareness.absorb(percept)
            if percept.kind == "chat" and isinstance(said := percept.event, Said):
                line = Line(said.sender, said.text, said.whisper, cause)
                (greetings.append if id(said) in greeted else self.conscious.hear)(line)
        for percept in self.perception.unanswered:
            if percept.who not in mates:
                self.awareness.weigh(percept)
        return greetings

    def _follow_the_link(self, senses: Senses) -> None:
        """Treat an outage or a death as an interruption, so that it costs a task none of its attempts."""
        for event in senses.events:
            if isinstance(event, Disconnected):
                self._outage = event.reason.rstrip(".")
                self.journal.note("link", f"disconnected: {event.reason}")
                halt(self.root)
            elif isinstance(event, Respawned) or (isinstance(event, Died) and event.entity == senses.me.id):
                halt(self.root)
            elif isinstance(event, Reconnected):
                task = self.mind.tasks.primary
                resuming = f' Going on with "{task.text}".' if task and not confidant_of(task) else ""
                self.journal.note("link", "reconnected")
                self.context.say(f"I lost the connection ({self._outage}) and am back.{resuming}")

    def _join_the_team(self, former: Roster) -> None:
        """Only now does it take on what a team needs, so that a lone agent's tick has none of it."""
        if not former.members:
            Teamwork(self.context, self.root)

    def _condition(self) -> str:
        me = self.context.me
        x, y, z = feet_cell(me.position)
        busy = f" Reflex: {self.reflex}." if self.reflex else ""
        return f"Health {me.health:.0f}/20, food {me.food}/20, at {x} {y} {z}.{busy}"


def play(*agents: Agent, seconds: float | None = None, until: Callable[[], object] | None = None) -> bool:
    """Tick agents on a server 20 times a second, for ever or for so long, and say whether `until` held.

    Raises if one of them is out of the game for good, unless it has a team-mate that is not.
    """
    pace, lost = Pace(), set[Agent]()
    for _ in itertools.count() if seconds is None else range(round(seconds * TICKS_PER_SECOND)):
        if until is not None and until():
            return True
        for agent in agents:
            agent.tick()
            for event in agent.context.senses.events:
                if isinstance(event, Disconnected) and event.final:
                    lost.add(agent)
                    if agent.team is None or lost.issuperset(agent.team.members):
                        raise SapwoodError(event.reason)
        pace.wait()
    return until is not None and bool(until())
