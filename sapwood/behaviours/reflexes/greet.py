"""Answering a greeting, with no model call."""

import re

from sapwood.behaviours.actions.social import at_leisure, face, welcome
from sapwood.behaviours.context import Context
from sapwood.bridge.events import Said
from sapwood.perception import Percept
from sapwood.trees import Reflex, Routine, Script


class Greet(Reflex):
    """Answers with one of `replies`, unless it has done so for that player in the last `seconds`."""

    def __init__(
        self, *, replies: tuple[str, ...] = ("Hi, {}!", "Hello, {}!", "Hey, {}!"), seconds: float = 20
    ) -> None:
        super().__init__("greet", self._greeted, Routine("say hello", self._answer))
        self.replies = replies
        self.seconds = seconds

    def _greeted(self, ctx: Context) -> Percept | None:
        greeting = ctx.percepts.noticed("greeting") if ctx.percepts.new else None
        if greeting and ctx.team.members and not _is_for_it(ctx, greeting):
            return None
        return greeting if greeting and at_leisure(ctx) and welcome(ctx, greeting.who) else None

    def _answer(self, ctx: Context) -> Script:
        for greeting in ctx.percepts.new:
            if greeting.kind == "greeting" and isinstance(said := greeting.event, Said):
                # Two bots would otherwise greet each other for ever.
                earlier = ctx.percepts.recent("greeting", seconds=self.seconds)
                if not any(other.who == said.sender and other.id < greeting.id for other in earlier):
                    reply = ctx.random.choice(self.replies).format(said.sender)
                    ctx.say(reply, said.sender if said.whisper else None)
                face(ctx, said.sender)
        ctx.percepts.settle("greeting")
        yield None


def _is_for_it(ctx: Context, greeting: Percept) -> bool:
    """A team answers once, and its members do not greet one another."""
    team, said = ctx.team, greeting.event
    if greeting.who in team.members or not isinstance(said, Said):
        return False
    called = [name for name in team.members if name.casefold() in re.findall(r"\w+", said.text.casefold())]
    return said.whisper or team.name in (called or team.present[:1])
