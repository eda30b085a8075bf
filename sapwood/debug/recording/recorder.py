"""Records an agent as it plays."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from os import PathLike
from pathlib import Path

import msgspec
from pydantic import TypeAdapter

from sapwood.agent import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.bridge.commands import Command, Handle
from sapwood.debug.portrait import portrait
from sapwood.debug.recording import numbering
from sapwood.debug.recording.chunks import ChunkWatch
from sapwood.debug.recording.format import Decision, Header, RecordingError
from sapwood.debug.recording.outline import outline
from sapwood.debug.recording.writer import Gathered, Writer
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.mind.inbox import Message
from sapwood.mind.journal import Entry

log = logging.getLogger(__name__)

_MOST_UNWRITTEN = 120
"""Seconds of play that may wait for a slow disk."""


class Recorder:
    """Make one before the agent's first tick. It closes with the agent, and replaces an old recording.

    If the disk fails, the recording ends there, `trouble` says why, and play goes on.
    """

    def __init__(self, agent: Agent, path: str | PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        self.views: dict[str, Callable[[Agent], object]] = {"portrait": portrait}
        """Each gives a record or a dict, which is noted once a second for a replay to show."""
        self.trouble: str | None = None
        if agent.executor.count:
            raise RecordingError("A recording must start before the agent's first tick; make it earlier.")
        try:
            self._writer = Writer(self.path, _header(agent))
        except OSError as error:
            raise RecordingError(
                f"Cannot record to {self.path}: {error.strerror}. Choose another place."
            ) from error
        self._agent = agent
        self._gathered = Gathered()
        self._sensed = agent.context.senses
        self._chunks = ChunkWatch(agent.body.terrain)
        self._open = True
        # The simulator can wait for the disk, and would outrun a thread.
        self._thread = None if agent.body.simulated else ThreadPoolExecutor(1, "sapwood-recorder")
        self._unwritten: deque[Future[None]] = deque()
        agent.mind.inbox.listeners.append(self._delivered)
        agent.context.motor.listeners.append(self._decided)
        agent.journal.listeners.append(self._noted)
        agent.after_tick.append(self._ticked)
        agent.on_close.append(self.close)

    def close(self) -> None:
        """Write what is left. A tick that ended in an exception is kept too, so that it can be replayed."""
        if self._open:
            if self._agent.context.senses is not self._sensed:
                self._gather()
            if self._gathered.senses:
                self._hand_over()
            self._detach()
        if self._thread:
            self._thread.shutdown()

    def _delivered(self, message: Message) -> None:
        self._gathered.messages.append(message)

    def _decided(self, handle: Handle, command: Command | None) -> None:
        self._gathered.decisions.append(Decision(self._agent.journal.tick, handle, command))

    def _noted(self, entry: Entry) -> None:
        self._gathered.entries.append(entry)

    def _ticked(self) -> None:
        if self._open:
            self._gather()
            if len(self._gathered.senses) >= TICKS_PER_SECOND:
                self._hand_over()
            if self.trouble:
                self._detach()
                self._agent.journal.note("recording", self.trouble)

    def _gather(self) -> None:
        gathered = self._gathered
        senses = self._sensed = self._agent.context.senses
        gathered.senses.append(senses)
        gathered.outlines.append((senses.tick, outline(self._agent.root)))
        gathered.sightings += self._chunks.sightings(senses.tick, senses.me.position)

    def _hand_over(self) -> None:
        agent, gathered = self._agent, self._gathered
        for name, view in list(self.views.items()):
            try:
                for field, value in msgspec.to_builtins(view(agent)).items():
                    gathered.views[name, field] = msgspec.json.encode(value)
            except Exception:
                log.exception("The view %r failed, and is left out of the recording from now on", name)
                del self.views[name]
        running = agent.context.motor.running.items()
        self._gathered = Gathered(tuple(Decision(agent.journal.tick, *each) for each in running))
        if self._thread is None:
            self._write(gathered)
            return
        while self._unwritten and self._unwritten[0].done():
            self._unwritten.popleft()
        if len(self._unwritten) < _MOST_UNWRITTEN:
            self._unwritten.append(self._thread.submit(self._write, gathered))
        else:
            self._give_up("the disk cannot keep up")

    def _write(self, gathered: Gathered) -> None:
        try:
            if not self.trouble:
                self._writer.write(gathered)
        except Exception as error:
            self._give_up(getattr(error, "strerror", None) or repr(error))

    def _give_up(self, why: str) -> None:
        self.trouble = f"The recording {self.path} has stopped: {why}. What was written can be replayed."
        log.error("%s", self.trouble)

    def _detach(self) -> None:
        """The tick's hook stays, doing nothing, because the agent may be going through its hooks now."""
        self._open = False
        self._agent.mind.inbox.listeners.remove(self._delivered)
        self._agent.context.motor.listeners.remove(self._decided)
        self._agent.journal.listeners.remove(self._noted)
        self._chunks.close()


def _header(agent: Agent) -> Header:
    settings = {
        "owners": agent.owners,
        "persona": agent.mind.persona.model_dump(),
        "conduct": TypeAdapter(Conduct).dump_python(agent.conduct, mode="json"),
    }
    return Header(agent.name, agent.body.world_id, agent.body.simulated, settings, numbering.ours())
