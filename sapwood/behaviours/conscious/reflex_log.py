"""Writes each reflex's start and end into the journal, and keeps track of the one that holds the body."""

from collections.abc import Callable

from py_trees.common import Status

from sapwood.behaviours.conscious.conscious import Conscious
from sapwood.trees import Executor, Reflex, reason

_ENDINGS = {Status.SUCCESS: "done", Status.FAILURE: "failed"}


class ReflexLog:
    def __init__(self, conscious: Conscious, executor: Executor) -> None:
        self.running: dict[Reflex, int] = {}
        """The running reflexes, outermost first, each with the journal's id for its start."""
        self.read_cue: Callable[[object], tuple[str, int | None]] = lambda cue: ("", None)
        """Puts what a guard returned into words, with the journal's id for it, if the game knows its type."""
        self._conscious = conscious
        executor.on_reflex(self._changed)

    def _changed(self, reflex: Reflex, status: Status) -> None:
        note, name = self._conscious.journal.note, reflex.name
        if status is Status.RUNNING:
            words, cause = self.read_cue(reflex.cue)
            grounds = {"why": words} if (words := reflex.grounds or words) else {}
            text = f"{name} took the body"
            self.running[reflex] = note("reflex", text, cause, reflex=name, state="started", **grounds)
        elif reflex in self.running:
            state = _ENDINGS.get(status, "interrupted")
            why = f": {reason(reflex)}" if status is Status.FAILURE else ""
            note("reflex", f"{name} {state}{why}", self.running.pop(reflex), reflex=name, state=state)
        self._conscious.reflex = next((each.name for each in self.running), None)
