"""One body, one mind and one tree, wired together."""

import itertools
import logging
from collections.abc import Callable, Iterable
from os import PathLike
from types import TracebackType
from typing import Self

from py_trees.behaviour import Behaviour

from sapwood.behaviours.awareness import Awareness
from sapwood.behaviours.chronicle import Chronicle
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Line, Orchestrator, Repertoire, Step, Work
from sapwood.behaviours.context import Context
from sapwood.behaviours.reflexes import Mode, Modes
from sapwood.behaviours.skills import SKILLS
from sapwood.behaviours.tree import default_tree
from sapwood.bridge import Body, Senses
from sapwood.bridge.events import Died, Disconnected, Reconnected, Respawned, Said
from sapwood.errors import SapwoodError
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell
from sapwood.llm import LanguageModel
from sapwood.mind import Mind, Persona
from sapwood.mind.tasks import Task
from sapwood.pace import Pace
from sapwood.trees import Executor, Priority, context_of, halt, to_text

log = logging.getLogger(__name__)

_UPHEAVALS = frozenset({Disconnected, Reconnected, Died, Respawned})


class Agent:
    """A Minecraft player run by a behaviour tree. Call `tick` 20 times a second, or let a `World` do it.

    Only `owners` can give it orders. `tree` is a root node or a function that makes one, and replaces
    `default_tree()`. `skills` are added to the built-in ones. `memory` is a file; without one, the agent
    forgets when it is closed. An exception in a node is raised in the simulator and logged on a server,
    unless `strict` says otherwise.
    """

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
        conduct: Conduct | None = None,
        strict: bool | None = None,
    ) -> None:
        if isinstance(model, str):
            raise SapwoodError(f"A model's name is not enough; pass model=Model({model!r}, base_url=...).")
        root = default_tree() if tree is None else tree() if callable(tree) else tree
        if not isinstance(root, Behaviour):
            raise SapwoodError(
                f"A tree is a node or a function that makes one, not a {type(root).__name__}; "
                "for a list of reflexes, pass default_tree(reflexes=[...])."
            )
        self.body = body
        self.model = model
        self.conduct = conduct or Conduct()
        self.root = root
        repertoire = Repertoire([*SKILLS, *skills])
        self.mind = Mind(
            body.name, persona=persona, memory=memory, world=body.world_id, lockstep=body.simulated
        )
        self.context = Context(body, self.mind, repertoire, owners, self.conduct)
        self.perception = self.context.percepts
        self.conscious = self.context.conscious
        self.journal = self.mind.journal
        self.executor = Executor(self.root, self.context, body.simulated if strict is None else strict)
        self.last_tree = ""
        """The tree as text, as it stood when the agent was closed."""
        self.after_tick: list[Callable[[], None]] = []
        self.on_close: list[Callable[[], None]] = []

        self.modes = Modes()
        self._chronicle = Chronicle(self.context, self.executor)
        self.awareness = Awareness(self.context, self._chronicle)
        self.orchestrator = Orchestrator(self.mind, self.conscious, self.awareness, model)
        self.context.orchestrator = self.orchestrator
        self._closed = False
        self._outage = ""
        self._just_ordered = False
        self.mind.inbox.on("order", Said, self._take_order)
        self.conscious.status_lines.append(self._condition)
        if self.owners and not any(isinstance(node, Work) for node in root.iterate()):
            log.warning("The tree %r has no Work() node, so orders will be taken and never done.", root.name)

    @property
    def name(self) -> str:
        return self.body.name

    @property
    def owners(self) -> list[str]:
        return self.conscious.owners

    @property
    def tasks(self) -> list[Task]:
        """One for each request, oldest first."""
        return list(self.mind.tasks)

    @property
    def reflex(self) -> str | None:
        """The name of the reflex that holds the body."""
        return self._chronicle.reflex

    @property
    def reflexes(self) -> Priority:
        """The tree's first `Priority`, in which to insert, move, remove and tune reflexes by name."""
        for node in self.root, *self.root.children:
            if isinstance(node, Priority):
                return node
        raise SapwoodError(f"The tree {self.root.name!r} has no Priority at its top to hold reflexes.")

    @property
    def mode(self) -> Mode:
        """Idle, working, social, alert or emergency."""
        return self.modes.mode

    @property
    def thinking(self) -> bool:
        """Whether a real model call is in flight."""
        return self.mind.jobs.calling

    @property
    def busy(self) -> bool:
        """Whether it has an order to read, a task open, a model call in flight, or something left to say."""
        return self._just_ordered or bool(self.mind.tasks.open) or self.thinking or self.conscious.voice.busy

    def order(self, text: str, sender: str | None = None) -> bool:
        """Hand over a line as if the first owner, or `sender`, had said it. False if too many are waiting.

        Any thread may call this.
        """
        if sender is None and not self.owners:
            raise SapwoodError("This agent has no owner, so it takes no orders; give it one.")
        posted = self.mind.inbox.post("order", Said(sender or self.owners[0], text))
        self._just_ordered = True
        return posted

    def tick(self) -> None:
        """Sense, perceive, think and act, once. This never waits."""
        if self._closed:
            raise SapwoodError(f"The agent {self.name} is closed; make a new one.")
        context, self._just_ordered = self.context, False
        if context_of(self.root) is not context:
            raise SapwoodError(f"{self.name}'s tree was given to another agent; make a tree for each.")
        senses = context.sense()
        self.mind.tick(senses.tick)
        greetings = self._perceive(senses)
        self.modes.update(context)
        if senses.events and not _UPHEAVALS.isdisjoint(map(type, senses.events)):
            self._follow_the_link(senses)
        if senses.online:
            if senses.me.health > 0:
                self.executor.tick()
            if greetings and "greeting" not in self.perception.settled:
                for line in greetings:
                    self.conscious.hear(line)
            self.conscious.tick()
        for hook in self.after_tick:
            hook()

    def close(self) -> None:
        """Stop what is running and save the memory. The body stays in its world."""
        if self._closed:
            return
        self._closed, self.last_tree = True, to_text(self.root)
        try:
            for hook in reversed(self.on_close):
                hook()
            self.executor.shutdown()
        finally:
            self.mind.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _perceive(self, senses: Senses) -> list[Line]:
        """Pass this tick's percepts on. Greetings are returned unheard, since a reflex may answer them."""
        greetings: list[Line] = []
        percepts = self.perception.update(senses, self.context.terrain)
        greeted = percepts and {id(percept.event) for percept in percepts if percept.kind == "greeting"}
        for percept in percepts:
            cause = self._chronicle.perceived(percept)
            self.awareness.absorb(percept)
            if percept.kind == "chat" and isinstance(said := percept.event, Said):
                line = Line(said.sender, said.text, said.whisper, cause)
                (greetings.append if id(said) in greeted else self.conscious.hear)(line)
        for percept in self.perception.unanswered:
            self.awareness.weigh(percept)
        return greetings

    def _take_order(self, said: Said) -> None:
        cause = self.journal.note("chat", f"{said.sender}: {said.text}")
        self.conscious.hear(Line(said.sender, said.text, cause=cause))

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
                resuming = f' Going on with "{task.text}".' if task else ""
                self.journal.note("link", "reconnected")
                self.context.say(f"I lost the connection ({self._outage}) and am back.{resuming}")

    def _condition(self) -> str:
        me = self.context.me
        x, y, z = feet_cell(me.position)
        busy = f" Reflex: {self.reflex}." if self.reflex else ""
        return f"Health {me.health:.0f}/20, food {me.food}/20, at {x} {y} {z}.{busy}"


def play(*agents: Agent, seconds: float | None = None, until: Callable[[], object] | None = None) -> bool:
    """Tick agents on a server 20 times a second, for ever or for so long, and say whether `until` held.

    Raises if one of them is out of the game for good.
    """
    pace = Pace()
    for _ in itertools.count() if seconds is None else range(round(seconds * TICKS_PER_SECOND)):
        if until is not None and until():
            return True
        for agent in agents:
            agent.tick()
            for event in agent.context.senses.events:
                if isinstance(event, Disconnected) and event.final:
                    raise SapwoodError(event.reason)
        pace.wait()
    return until is not None and bool(until())
