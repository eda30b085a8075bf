"""What every node is given, in any game."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from sapwood.behaviours.conscious.conscious import Conscious
from sapwood.behaviours.conscious.plans.do import call
from sapwood.behaviours.conscious.plans.learning import LearntOrders
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.standing import StandingJobs
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.behaviours.conscious.reflex_log import ReflexLog
from sapwood.behaviours.conscious.thinking.ask import ask
from sapwood.behaviours.conscious.thinking.orchestrator import Orchestrator
from sapwood.mind import Mind
from sapwood.mind.experiences import one_line
from sapwood.trees import Script, script

S = TypeVar("S", default=Any)
"""The type of a game's senses."""
S_co = TypeVar("S_co", covariant=True, default=Any)


class GameBody(Protocol[S_co]):
    """What an agent drives, in any game. No method waits for the world."""

    @property
    def name(self) -> str: ...

    @property
    def world_id(self) -> str:
        """Tells this world from others, so that memory of one is not used in another."""

    @property
    def simulated(self) -> bool:
        """Whether the game waits for the agent, so that background work must end at fixed ticks."""

    def sense(self) -> S_co:
        """This tick's snapshot."""

    def start(self, command: Any) -> object:
        """Begin a command."""


class CoreContext(Generic[S]):
    """One agent's senses, body and mind. Subclass it to give a game's nodes more.

    `blackboard` is working memory that all nodes share. Draw chance from `random`, so that a run replays.
    """

    orchestrator: Orchestrator
    reflex_log: ReflexLog
    standing: StandingJobs
    learnt: LearntOrders
    senses: S
    """This tick's snapshot."""

    ask = staticmethod(ask)

    def __init__(self, body: GameBody[S], mind: Mind, repertoire: Repertoire, owners: Iterable[str]) -> None:
        self.body = body
        self.mind = mind
        self.journal = mind.journal
        self.tick = 0
        self.blackboard: dict[str, Any] = {}
        self.random = Random(f"{body.name} {body.world_id}")
        self.conscious = Conscious(body.name, mind.tasks, repertoire, self.send, owners, mind.inbox)
        self.conscious.sharing.age = lambda: mind.memory.age
        self.team = self.conscious.team
        """Claims, messages and pinned values, if the agent is in a `Team`."""
        self.on_command: list[Callable[[Any, Any], None]] = []
        """Each is told of a command as it starts, after its handle, and of a cancellation with None."""
        self._commands = 0

    def sense(self) -> S:
        """Begin a tick with a new snapshot from the body."""
        self.senses = self.body.sense()
        self.tick += 1
        return self.senses

    def start(self, command: Any) -> int:
        """Give the body a command without waiting for it, and return its handle."""
        self.body.start(command)
        self._commands += 1
        jobs = self.conscious.in_hand()
        cause = next(reversed(self.reflex_log.running.values()), jobs[-1].cause if jobs else None)
        self.journal.note("action", one_line(str(command)), cause)
        for listener in self.on_command:
            listener(self._commands, command)
        return self._commands

    @script
    def do(self, what: Any, /) -> Script[Any]:
        """Run a skill as a child node; or give the body a command, and wait a tick for its effect."""
        if isinstance(what, Step):
            return (yield from call(what))
        self.start(what)
        yield None

    @script
    def wait(self, ticks: int) -> Script:
        for _ in range(ticks):
            yield None

    def say(self, text: str, to: str | None = None) -> None:
        """Speak, or whisper, as soon as the game's spam limit allows."""
        self.conscious.voice.say(text, to or self.conscious.hearer(text))

    def send(self, text: str, to: str | None) -> None:
        """Put one line into the game's chat. Override this in a game that has one."""
