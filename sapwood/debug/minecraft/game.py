"""Minecraft as a `Game`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

from msgspec import Raw
from msgspec.structs import replace
from pydantic import TypeAdapter

from sapwood.agent import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Core
from sapwood.bridge import Command, Handle, Senses
from sapwood.bridge.events import BlockChanged, Event
from sapwood.debug.format import NOTHING, Decision, Header, Part, nest, unnest
from sapwood.debug.game import Game, Playback, ReplayBody, Track
from sapwood.debug.minecraft import numbering, scene
from sapwood.debug.minecraft.chunks import (
    ChunkChange,
    ChunkHistory,
    ChunkPacker,
    ChunkPlayback,
    ChunkWatch,
    Sighting,
)
from sapwood.debug.minecraft.senses import SensesRun, compact, expand
from sapwood.game.terrain import Terrain


class _Track(Track):
    agent: Agent

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent)
        self.legend = nest(numbering.ours())
        self._chunks = ChunkWatch(agent.body.terrain)
        self._packer = ChunkPacker()
        self._packed: Senses | None = None

    def senses(self) -> Senses:
        return self.agent.context.senses

    def sightings(self) -> list[Sighting]:
        context = self.agent.context
        return self._chunks.sightings(context.tick, context.me.position)

    def running(self) -> tuple[Decision, ...]:
        context = self.agent.context
        return tuple(Decision(context.tick, *each) for each in context.motor.running.items())

    def pack(
        self, senses: Sequence[Senses], sightings: Sequence[Sighting], keyframe: bool
    ) -> tuple[Raw, Raw]:
        run = compact(senses, None if keyframe else self._packed)
        self._packed = senses[-1]
        return nest(run), nest(list(map(self._packer.pack, sightings))) if sightings else NOTHING

    def close(self) -> None:
        self._chunks.close()


class MinecraftPlayback(Playback):
    def __init__(self, game: Game, header: Header, parts: Sequence[Part[Any]]) -> None:
        super().__init__(game, header, parts)
        self._states = numbering.translation(header.legend)
        worlds = (unnest(part.world, list[ChunkChange]) for part in parts if part.world != NOTHING)
        self.chunks = ChunkHistory([change for world in worlds for change in world], self._states)

    def senses(self, parts: Sequence[Part[Any]]) -> Iterator[tuple[int, Senses]]:
        latest = None
        for part in parts:
            run = unnest(part.senses, SensesRun)
            for change in run.changes:
                change.events = tuple(map(self._renumbered, change.events))
            expanded = list(expand(run, latest))
            yield from ((senses.tick, senses) for senses in expanded)
            latest = expanded[-1]

    def at(self, parts: Sequence[Part[Any]], tick: int) -> tuple[Senses, Terrain, dict[int, Command]]:
        ended = set[int]()
        for at, senses in self.senses(parts):
            ended.update(result.handle for result in senses.results)
            if at >= tick:
                break
        decisions = (*parts[0].running, *(each for part in parts for each in part.decisions))
        latest = {each.handle: each.command for each in decisions if each.tick <= tick}
        running = {handle: command for handle, command in latest.items() if command and handle not in ended}
        return senses, Terrain(partial(self.chunks.column, tick=tick)), running

    def body(self) -> ReplayBody:
        return _Body(self)

    def _renumbered(self, event: Event) -> Event:
        if not isinstance(event, BlockChanged):
            return event
        before, after = self._states.take([event.before, event.after], mode="clip").tolist()
        return replace(event, before=before, after=after)


class _Body(ReplayBody):
    def __init__(self, playback: MinecraftPlayback) -> None:
        super().__init__(playback)
        self._chunks = ChunkPlayback(playback.chunks)
        self.terrain = self._chunks.terrain
        self._handles = (each.handle for part in playback.parts for each in part.decisions if each.command)

    def sense(self) -> Senses:
        senses: Senses = super().sense()
        self._chunks.advance(senses.tick)
        return senses

    def start(self, command: Command) -> Handle:
        return cast(Handle, next(self._handles, 0))

    def cancel(self, handle: Handle) -> None:
        pass

    def close(self) -> None:
        pass


class Minecraft(Game):
    name = "minecraft"
    command = Command
    track = _Track
    playback = MinecraftPlayback

    def __init__(self) -> None:
        super().__init__(Agent, Senses)

    def settings(self, agent: Agent) -> dict[str, Any]:
        conduct = TypeAdapter(Conduct).dump_python(agent.conduct, mode="json")
        return super().settings(agent) | {"conduct": conduct}

    def options(self, settings: dict[str, Any]) -> dict[str, Any]:
        conduct = TypeAdapter(Conduct).validate_python(settings["conduct"])
        return super().options(settings) | {"conduct": conduct}

    def stored(self, command: Command | None) -> Command | None:
        return command

    def mode(self, agent: Agent) -> str:
        return str(agent.mode)

    def look(self, senses: Senses, terrain: Any = None, running: Sequence[Command] = ()) -> scene.WorldView:
        return scene.WorldView(senses, tuple(running), scene.columns_around(terrain, senses.me.position))

    def look_at(self, agent: Agent) -> scene.WorldView:
        context = agent.context
        return self.look(context.senses, context.terrain, tuple(context.motor.running.values()))

    def show(self, look: scene.WorldView, map_held: str) -> dict[str, Any]:
        return scene.show(look, map_held)


def game_of(agent: Core[Any]) -> Game:
    return Minecraft() if isinstance(agent, Agent) else Game()
