"""A guarded branch that takes the body when its moment comes."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector

from sapwood.trees.decorators import Wrapper
from sapwood.trees.node import FAILURE, RUNNING, C, Run, Subtree, halt, lane_of, run_of


class Reflex(Wrapper[C]):
    """Fires when `when(ctx)` holds. `do` then runs to its end, whatever `when` says, unless outranked.

    After `do` fails, the reflex sits out its next `cooldown` ticks, so that one which can do no good gives
    the body back. After an interruption, it fires again only if `when` still holds.

    `why` is its reason for firing, in words or as a function of the context that must change nothing.
    From the moment that it fires, `grounds` holds those words and `cue` whatever `when` returned.
    """

    stands_by = True
    dozes = False
    """Whether `when` need not be asked in a lull, as long as the reflexes above it doze too."""

    def __init__(
        self,
        name: str,
        when: Callable[[C], object],
        do: Subtree[C],
        cooldown: int = 20,
        why: str | Callable[[C], str] = "",
    ) -> None:
        super().__init__(name, do)
        self.when = when
        self.cooldown = cooldown
        self.why: str | Callable[[C], str] = why or getattr(self, "why", "")  # a subclass's method
        self.grounds = ""
        self.cue: object = None
        self._resting = 0

    def advance(self, run: Run) -> Status:
        if self.status is RUNNING:
            return self.follow(self.advance_child(run))
        if self._resting > 0:
            self._resting -= 1
        else:
            self.feedback_message = ""
            halt(self.decorated)  # its last result
            if cue := self.when(run.context):
                return self.fire(run, cue)
            if type(self).advance is Reflex.advance:
                lane = lane_of(self)
                lane.reflex, lane.dozing = self, self.dozes
        self.status = FAILURE
        return FAILURE

    def fire(self, run: Run, cue: object = None) -> Status:
        """Stop whatever this reflex outranks, then start `do`."""
        lane = lane_of(self)
        lane.reflex, lane.dozing = None, False
        self.cue, self.grounds = cue, ""
        try:
            self.grounds = str((self.why(run.context) if callable(self.why) else self.why) or "")
        except run.caught as error:  # It fires all the same, since a life may depend on it.
            run.fault(self, error)
        make_way(self)
        self.begin()
        for listener in run.reflex_listeners:
            listener(self, RUNNING)
        return self.follow(self.advance_child(run))

    def release(self, status: Status) -> None:
        self._resting = self.cooldown if status is FAILURE else 0
        super().release(status)
        for listener in run_of(self).reflex_listeners:
            listener(self, status)


def make_way(node: Behaviour) -> None:
    """Halt the running rival under every selector above `node`, which is about to take the body."""
    while (parent := node.parent) is not None:
        if isinstance(parent, Selector):
            rival = parent.current_child
            if rival is not None and rival is not node and rival.status is RUNNING:
                halt(rival)
        node = parent
