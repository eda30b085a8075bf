"""Feeds a recording to a tree, with no world and no model, and finds the first decision that differs."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from os import PathLike
from typing import Any

from sapwood.behaviours.conscious import Core
from sapwood.debug.forcing import allow_forcing
from sapwood.debug.format import Decision, RecordingError, nest, unnest
from sapwood.debug.game import Game
from sapwood.debug.recording.reader import Recording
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


def replay(
    recording: Recording | str | PathLike[str],
    *,
    game: Game | None = None,
    until: int | None = None,
    attach: Callable[[Any], object] | None = None,
    **options: Any,
) -> Difference | None:
    """The first difference up to the tick `until`, or None if every decision is as it was.

    `game` is needed for any but Minecraft. `options` go to its agent, such as `tree=` and `skills=`.
    Owners, persona and conduct are the recorded ones.
    `attach` is given the new agent, to add whatever was added to the recorded one before its first tick.
    """
    if not isinstance(recording, Recording):
        recording = Recording(recording, game)
    elif game and game is not recording.game:
        recording = Recording(recording.path, game)
    game = recording.game
    if game.agent is Core and options.get("tree") is None:
        raise RecordingError(
            f"{recording.path} is not of Minecraft; to replay it, give its Game as game= or --game."
        )
    decision_type: Any = Decision[game.command]  # type: ignore[name-defined]
    recorded = defaultdict(list)
    for decision in recording.decisions:
        recorded[decision.tick].append(decision)
    last = recording.last if until is None else min(until, recording.last)

    options = game.options(recording.header.settings) | options
    with game.agent(recording.playback.body(), **options) as agent:
        agent.mind.inbox.replay(recording.messages)
        allow_forcing(agent)
        if attach:
            attach(agent)
        made: list[Decision] = []

        def decided(handle: int, command: object) -> None:
            """A list given for a tuple, say, comes back from the file as a tuple."""
            decision = Decision(agent.context.tick, handle, game.stored(command))
            made.append(unnest(nest(decision), decision_type))

        agent.context.on_command.append(decided)
        while True:
            agent.tick()
            tick = agent.journal.tick
            for was, now in zip_longest(recorded.get(tick, ()), made):
                if was != now:
                    return Difference(tick, was, now, to_text(agent.root))
            if tick >= last:
                return None
            made.clear()


def _words(decision: Decision | None) -> str:
    if decision is None:
        return "nothing"
    return f"cancel command {decision.handle}" if decision.command is None else repr(decision.command)
