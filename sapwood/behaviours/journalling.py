"""Writes percepts and commands into the journal, each with what caused it."""

from cachetools import FIFOCache

from sapwood.behaviours.conscious.reflex_log import ReflexLog
from sapwood.behaviours.context import Context
from sapwood.bridge import Command, Handle
from sapwood.bridge.commands import Chat, Look, Move
from sapwood.perception import Percept

_CAUSE_TICKS = 100  # how long an urgent percept may still be what sets a reflex off
_ENTITIES_KEPT = 256


class Journalling:
    def __init__(self, ctx: Context, reflexes: ReflexLog) -> None:
        self._ctx = ctx
        self._journal = ctx.journal
        self._running = reflexes.running
        self._alarm: tuple[int, int] | None = None  # a journal id, and its tick
        self._about: FIFOCache[int, int] = FIFOCache(
            _ENTITIES_KEPT
        )  # by entity, its latest percept's journal id
        reflexes.cause = self._provocation
        ctx.motor.listeners.append(self._commanded)

    def perceived(self, percept: Percept) -> int:
        kind = "chat" if percept.kind == "chat" else "percept"
        entry = self._journal.note(kind, percept.text, percept=percept.kind, salience=percept.salience)
        if percept.entity is not None:
            self._about[percept.entity] = entry
        if percept.urgent or self._alarm is None or self._alarm[1] < percept.tick - _CAUSE_TICKS:
            self._alarm = entry, percept.tick
        return entry

    def _provocation(self) -> int | None:
        """What a reflex is most likely answering: a guard is any function, so it cannot say."""
        for threat in self._ctx.percepts.threats:
            if threat.entity.id in self._about:
                return self._about[threat.entity.id]
        return self._alarm[0] if self._alarm and self._alarm[1] >= self._journal.tick - _CAUSE_TICKS else None

    def _commanded(self, handle: Handle, command: Command | None) -> None:
        if command is not None and not isinstance(command, Chat | Look):
            jobs = self._ctx.conscious.in_hand()
            cause = next(reversed(self._running.values()), jobs[-1].cause if jobs else None)
            self._journal.note("action", describe(command), cause)


def describe(command: Command) -> str:
    """A command in a few words, such as "dig 3 64 -2"."""
    values = [command.waypoints[-1:]] if isinstance(command, Move) else []
    values = values or [getattr(command, name) for name in command.__struct_fields__ if name != "grid"]
    words = (_words(value) for value in values if value is not None and not isinstance(value, bool))
    return " ".join([type(command).__name__.lower(), *words])


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_words, value))
    return f"{value:.1f}" if isinstance(value, float) else str(value)
