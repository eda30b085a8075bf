"""Records an agent as it plays."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from sapwood.behaviours.conscious import Core
from sapwood.debug.format import Decision, Header, RecordingError
from sapwood.debug.minecraft.game import game_of
from sapwood.debug.outline import outline
from sapwood.debug.portrait import glance, portrait
from sapwood.debug.recording.writer import Gathered, Writer, set_aside
from sapwood.mind.encoding import encoded
from sapwood.mind.inbox import Message
from sapwood.mind.journal import Entry

log = logging.getLogger(__name__)

_PART_TICKS = 20
_MOST_UNWRITTEN = 120
"""Parts that may wait for a slow disk."""
_UNSTORABLE = TypeError, ValueError, OverflowError, RecursionError


class Recorder:
    """Make one before the agent's first tick. It closes with the agent.

    A recording that has the same name is kept under a numbered one, which is `earlier`.
    If the disk fails, the recording ends there, `trouble` says why, and play goes on.
    """

    def __init__(self, agent: Core[Any], path: str | PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        self.views: dict[str, Callable[[Any], object]] = {"portrait": portrait}
        """Each gives a record or a dict, which is noted every 20 ticks for a replay to show."""
        self.trouble: str | None = None
        if agent.executor.count:
            raise RecordingError("A recording must start before the agent's first tick; make it earlier.")
        self._game = game = game_of(agent)
        self._track = game.track(agent)
        body, rate = agent.body, agent.ticks_per_second
        header = Header(
            body.name,
            body.world_id,
            body.simulated,
            game.settings(agent),
            self._track.legend,
            game.name,
            rate,
        )
        with ExitStack() as undo:
            undo.callback(self._track.close)
            try:
                self.earlier = set_aside(self.path)
                self._writer = Writer(self.path, header, self._track)
            except OSError as error:
                raise RecordingError(
                    f"Cannot record to {self.path}: {error.strerror}. Choose another place."
                ) from error
            undo.pop_all()
        self._agent = agent
        self._gathered = Gathered()
        self._tick = 0
        self._open = True
        # The simulator can wait for the disk, and would outrun a thread.
        self._thread = None if agent.body.simulated else ThreadPoolExecutor(1, "sapwood-recorder")
        self._unwritten: deque[Future[None]] = deque()
        agent.mind.inbox.listeners.append(self._delivered)
        agent.context.on_command.append(self._decided)
        agent.journal.listeners.append(self._noted)
        agent.after_sensing.append(self._sensed)
        agent.after_tick.append(self._ticked)
        agent.on_close.append(self.close)

    def close(self) -> None:
        """Write what is left. A tick that ended in an exception is kept too, so that it can be replayed."""
        if self._open:
            if len(self._gathered.senses) > len(self._gathered.outlines):
                self._gather()
            if self._gathered.senses:
                self._hand_over()
            self._detach()
        if self._thread:
            self._thread.shutdown()

    def _delivered(self, message: Message) -> None:
        self._gathered.messages.append(message)

    def _sensed(self) -> None:
        if len(self._gathered.senses) > len(self._gathered.outlines):  # The last tick raised.
            self._gather()
        try:
            self._gathered.senses.append(self._track.senses())
            self._tick = self._agent.context.tick
        except _UNSTORABLE as error:
            self._give_up(f"the senses are not plain data ({error})")

    def _decided(self, handle: int, command: object) -> None:
        try:
            self._gathered.decisions.append(Decision(self._tick, handle, self._game.stored(command)))
        except _UNSTORABLE as error:
            self._give_up(f"a command is not plain data ({error})")

    def _noted(self, entry: Entry) -> None:
        self._gathered.entries.append(entry)

    def _ticked(self) -> None:
        if self._open:
            self._gather()
            if len(self._gathered.senses) >= _PART_TICKS:
                self._hand_over()
            if self.trouble:
                self._detach()
                self._agent.journal.note("recording", self.trouble)

    def _gather(self) -> None:
        gathered = self._gathered
        gathered.outlines.append((self._tick, outline(self._agent.root)))
        gathered.glances.append((self._tick, glance(self._agent)))
        gathered.sightings += self._track.sightings()

    def _hand_over(self) -> None:
        agent, gathered = self._agent, self._gathered
        for name, view in list(self.views.items()):
            try:
                for field, value in msgspec.to_builtins(view(agent)).items():
                    gathered.views[name, field] = encoded(msgspec.json.encode, value)
            except Exception:
                log.exception("The view %r failed, and is left out of the recording from now on", name)
                del self.views[name]
        self._gathered = Gathered(self._track.running())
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
        self._agent.context.on_command.remove(self._decided)
        self._agent.journal.listeners.remove(self._noted)
        self._agent.after_sensing.remove(self._sensed)
        self._track.close()
