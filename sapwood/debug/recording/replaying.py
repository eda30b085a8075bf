"""Feeds a recording to a tree, with no world and no model, and finds the first decision that differs."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from os import PathLike
from typing import Any

from pydantic import TypeAdapter

from sapwood.agent import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.bridge.commands import Command, Handle
from sapwood.bridge.senses import Senses
from sapwood.debug.recording.chunks import ChunkPlayback
from sapwood.debug.recording.format import Decision, nest, unnest
from sapwood.debug.recording.reader import Recording
from sapwood.mind import Persona
from sapwood.trees import to_text


@dataclass(frozen=True)
class Difference:
    """On `tick` the agent decided `replayed` where it had decided `recorded`. None is no decision.

    `tree` is the replayed tree on that tick, as text.
    """

    tick: int
    recorded: Decision | None
    replayed: Decision | None
    tree: str

    def __repr__(self) -> str:
        return f"<Difference at tick {self.tick}: {_words(self.recorded)}, but now {_words(self.replayed)}>"

    def __str__(self) -> str:
        return (
            f"The first difference is at tick {self.tick}.\n"
            f"  recorded: {_words(self.recorded)}\n  replayed: {_words(self.replayed)}\n{self.tree}"
        )


class ReplayBody:
    """A `Body` that senses what was recorded, whatever it is told to do."""

    def __init__(self, recording: Recording) -> None:
        header = recording.header
        self.name, self.world_id, self.simulated = header.name, header.world_id, header.simulated
        self._senses = recording.senses()
        self._chunks = ChunkPlayback(recording.chunks)
        self.terrain = self._chunks.terrain
        self._handles = iter([each.handle for each in recording.decisions if each.command is not None])

    def sense(self) -> Senses:
        senses = next(self._senses)
        self._chunks.advance(senses.tick)
        return senses

    def start(self, command: Command) -> Handle:
        return next(self._handles, Handle(0))

    def cancel(self, handle: Handle) -> None:
        pass

    def close(self) -> None:
        pass


def replay(
    recording: Recording | str | PathLike[str],
    *,
    until: int | None = None,
    attach: Callable[[Agent], object] | None = None,
    **options: Any,
) -> Difference | None:
    """The first difference up to the tick `until`, or None if every decision is as it was.

    `options` go to `Agent`, such as `tree=` and `skills=`. Owners, persona and conduct are the recorded ones.
    `attach` is given the new agent, to add whatever was added to the recorded one before its first tick.
    """
    if not isinstance(recording, Recording):
        recording = Recording(recording)
    recorded = defaultdict(list)
    for decision in recording.decisions:
        recorded[decision.tick].append(decision)
    last = recording.last if until is None else min(until, recording.last)

    with Agent(ReplayBody(recording), **_settings(recording) | options) as agent:
        agent.mind.inbox.replay(recording.messages)
        if attach:
            attach(agent)
        made: list[Decision] = []
        agent.context.motor.listeners.append(lambda *what: made.append(Decision(agent.journal.tick, *what)))
        while True:
            agent.tick()
            tick = agent.journal.tick
            for was, now in zip_longest(recorded.get(tick, ()), map(_as_stored, made)):
                if was != now:
                    return Difference(tick, was, now, to_text(agent.root))
            if tick >= last:
                return None
            made.clear()


def _settings(recording: Recording) -> dict[str, Any]:
    settings = recording.header.settings
    return {
        "owners": settings["owners"],
        "persona": Persona(**settings["persona"]),
        "conduct": TypeAdapter(Conduct).validate_python(settings["conduct"]),
    }


def _as_stored(decision: Decision) -> Decision:
    """A list given for a tuple, say, comes back from the file as a tuple."""
    return unnest(nest(decision), Decision)


def _words(decision: Decision | None) -> str:
    if decision is None:
        return "nothing"
    return f"cancel command {decision.handle}" if decision.command is None else repr(decision.command)
