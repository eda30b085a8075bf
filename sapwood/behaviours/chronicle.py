"""Writes percepts, reflexes and commands into the journal, each with what caused it."""

from py_trees.common import Status

from sapwood.behaviours.context import Context
from sapwood.bridge import Command, Handle
from sapwood.bridge.commands import Chat, Look, Move
from sapwood.mind.journal import Entry
from sapwood.perception import Percept
from sapwood.trees import Executor, Reflex, reason

_CAUSE_TICKS = 100  # how long an urgent percept may still be what sets a reflex off
_ENTITIES_KEPT = 256


class Chronicle:
    def __init__(self, ctx: Context, executor: Executor) -> None:
        self._ctx = ctx
        self._journal = ctx.journal
        self._running: dict[Reflex, int] = {}
        self._alarm: tuple[int, int] | None = None  # a journal id, and its tick
        self._about: dict[int, int] = {}  # by entity, its latest percept's journal id
        self._step: int | None = None
        executor.on_reflex(self._reflex_changed)
        ctx.motor.listeners.append(self._commanded)
        ctx.journal.listeners.append(self._noted)

    @property
    def reflex(self) -> str | None:
        """The outermost running reflex."""
        return next(iter(self._running)).name if self._running else None

    def perceived(self, percept: Percept) -> int:
        kind = "chat" if percept.kind == "chat" else "percept"
        entry = self._journal.note(kind, percept.text, percept=percept.kind, salience=percept.salience)
        if percept.entity is not None:
            self._about[percept.entity] = entry
            if len(self._about) > _ENTITIES_KEPT:
                del self._about[next(iter(self._about))]
        if percept.urgent or self._alarm is None or self._alarm[1] < percept.tick - _CAUSE_TICKS:
            self._alarm = entry, percept.tick
        return entry

    def _reflex_changed(self, reflex: Reflex, status: Status) -> None:
        if status is Status.RUNNING:
            self._running[reflex] = self._journal.note(
                "reflex",
                f"{reflex.name} took the body",
                self._provocation(),
                reflex=reflex.name,
                state="started",
            )
        elif reflex in self._running:
            state = {Status.SUCCESS: "done", Status.FAILURE: "failed"}.get(status, "interrupted")
            why = f": {reason(reflex)}" if status is Status.FAILURE else ""
            started = self._running.pop(reflex)
            self._journal.note(
                "reflex", f"{reflex.name} {state}{why}", started, reflex=reflex.name, state=state
            )

    def _provocation(self) -> int | None:
        """What a reflex is most likely answering: a guard is any function, so it cannot say."""
        for threat in self._ctx.percepts.threats:
            if threat.entity.id in self._about:
                return self._about[threat.entity.id]
        return self._alarm[0] if self._alarm and self._alarm[1] >= self._journal.tick - _CAUSE_TICKS else None

    def _noted(self, entry: Entry) -> None:
        if entry.kind == "step" and entry.cause != self._step:
            self._step = entry.id

    def _commanded(self, handle: Handle, command: Command | None) -> None:
        if command is not None and not isinstance(command, Chat | Look):
            working = self._ctx.mind.tasks.primary is not None
            cause = next(reversed(self._running.values()), self._step if working else None)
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
