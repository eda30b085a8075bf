"""Stepping out of a portal that it does not mean to go through."""

from sapwood.behaviours.actions.crossing.through import ENTERING, is_in_portal, step_out
from sapwood.behaviours.context import Context
from sapwood.trees import Reflex, Routine


class LeavePortal(Reflex):
    """Makes way for others after a crossing, and is not taken across by a push."""

    def __init__(self) -> None:
        super().__init__("leave portal", _is_astray, Routine("step out", step_out), cooldown=20)
        self.why = "I am standing in a portal"


def _is_astray(ctx: Context) -> bool:
    return ctx.tick % 10 == 0 and is_in_portal(ctx) and ENTERING not in ctx.blackboard
