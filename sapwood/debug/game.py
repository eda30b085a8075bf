"""The seam between a game and recording, replay, the dashboard and evaluation.

These classes serve any game as they are. Minecraft's, in `minecraft/`, add its terrain and its map.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Raw

from sapwood.behaviours.conscious import Core
from sapwood.debug.format import NOTHING, Decision, Header, Part, RecordingError, nest, unnest
from sapwood.debug.plain import freeze, plain, thaw
from sapwood.errors import SapwoodError
from sapwood.mind import Persona

_LONGEST_FIELD = 2000
_MOST_FIELDS = 100


class _FrozenSenses(msgspec.Struct, array_like=True):
    """The name of the senses' class, unless it is built in, and each tick with its senses."""

    kind: str
    ticks: Sequence[tuple[int, bytes]]


class Track:
    """Takes a game's share of a recording from an agent. Only `pack` may be called off the tick."""

    def __init__(self, agent: Core[Any]) -> None:
        self.agent = agent
        self.legend = NOTHING
        """What the header must hold for the parts to be read."""
        self._kind = ""

    def senses(self) -> Any:
        """This tick's, before the tree has acted."""
        context = self.agent.context
        kind = type(context.senses)
        self._kind = (
            "" if issubclass(kind, dict) or kind.__module__ in ("builtins", "numpy") else kind.__name__
        )
        return context.tick, freeze(context.senses)

    def sightings(self) -> Sequence[Any]:
        """What the tree has read of the world on this tick, apart from its senses."""
        return ()

    def running(self) -> tuple[Decision, ...]:
        """The commands that have not ended."""
        return ()

    def pack(self, senses: Sequence[Any], sightings: Sequence[Any], keyframe: bool) -> tuple[Raw, Raw]:
        """A part's senses and world."""
        return nest(_FrozenSenses(self._kind, senses)), NOTHING

    def close(self) -> None:
        pass


class Playback:
    """Reads back what a `Track` wrote."""

    def __init__(self, game: "Game", header: Header, parts: Sequence[Part[Any]]) -> None:
        self.game, self.header, self.parts = game, header, parts

    def senses(self, parts: Sequence[Part[Any]]) -> Iterator[tuple[int, Any]]:
        """Each tick of these parts, of which the first is a keyframe, with its senses."""
        for part in parts:
            for tick, frozen in unnest(part.senses, _FrozenSenses).ticks:
                try:
                    senses = thaw(frozen, self.game.senses)
                except (msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
                    raise RecordingError(
                        f"The senses of tick {tick} cannot be read ({error}); check the Game's `senses`."
                    ) from error
                yield tick, senses

    def at(self, parts: Sequence[Part[Any]], tick: int) -> tuple[Any, Any, dict[int, Any]]:
        """The senses, the terrain and the running commands on a tick in the last of these parts."""
        return [senses for at, senses in self.senses(parts[-1:]) if at <= tick][-1], None, {}

    def body(self) -> "ReplayBody":
        kind = unnest(self.parts[0].senses, _FrozenSenses).kind
        if kind and self.game.senses is Any:
            raise RecordingError(f"The recorded senses are a {kind}; replay with Game(..., senses={kind}).")
        return ReplayBody(self)


class ReplayBody:
    """A body that senses what was recorded, whatever it is told to do."""

    def __init__(self, playback: Playback) -> None:
        header = playback.header
        self.name, self.world_id, self.simulated = header.name, header.world_id, header.simulated
        self._senses = playback.senses(playback.parts)

    def sense(self) -> Any:
        for _, senses in self._senses:
            return senses
        raise RecordingError("This agent counts ticks unlike the recorded one; give it the same context.")

    def start(self, command: Any) -> object:
        return None


class Game:
    """A game, as a replay and an evaluation need to know it.

    `agent(body, **options)` makes a `Core`, with whichever of that class's options it is given: a `partial`
    of `Core` will do. `senses` is the type that the body's `sense` returns, if it is a class of your own.
    """

    name = ""
    """Tells the header of a recording, and the dashboard, which subclass this is."""
    command: Any = Any
    track: type[Track] = Track
    playback: type[Playback] = Playback

    def __init__(self, agent: Callable[..., Core[Any]] = Core, senses: Any = Any) -> None:
        if not callable(agent):
            raise SapwoodError("Each run needs an agent of its own; give Game a function that makes one.")
        self.agent, self.senses = agent, senses

    def settings(self, agent: Any) -> dict[str, Any]:
        """What a replay needs to make the same agent, as plain data."""
        return {"owners": agent.owners, "persona": agent.mind.persona.model_dump()}

    def options(self, settings: dict[str, Any]) -> dict[str, Any]:
        """Those settings as options for `agent`."""
        return {"owners": settings["owners"], "persona": Persona(**settings["persona"])}

    def stored(self, command: Any) -> Any:
        """A command as a recording holds it."""
        return plain(command)

    def mode(self, agent: Any) -> str:
        return ""

    def look(self, senses: Any, terrain: Any = None, running: Sequence[Any] = ()) -> Any:
        """A cheap copy of what the dashboard shows of the body, for another thread to `show`."""
        try:
            return freeze(senses)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            return freeze(f"They cannot be shown: {error}")

    def look_at(self, agent: Any) -> Any:
        return self.look(agent.context.senses)

    def show(self, look: Any, map_held: str) -> dict[str, Any]:
        """The game's share of a frame for the page."""
        senses = thaw(look)
        fields = list(senses.items())[:_MOST_FIELDS] if isinstance(senses, dict) else [("senses", senses)]
        return {"senses": [(str(name), _text(value)[:_LONGEST_FIELD]) for name, value in fields]}


def _text(value: Any) -> str:
    """A grid as columns, a table as its pairs, and lines of equal length as the picture that they are."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {_text(part)}" for key, part in value.items())
    if isinstance(value, list | tuple) and value:
        if all(isinstance(row, list | tuple) and len(row) == len(value[0]) for row in value):
            widths = [max(len(str(cell)) for cell in column) for column in zip(*value, strict=True)]
            return "\n".join(" ".join(map(str.ljust, map(str, row), widths)) for row in value)
        picture = all(isinstance(row, str) and len(row) == len(value[0]) for row in value)
        return ("\n" if picture else ", ").join(map(_text, value))
    return f"{value:.4g}" if isinstance(value, float) else str(value)
