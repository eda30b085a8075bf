"""A simulated world, as tests and examples use it."""

import copy
import math
import re
from collections import deque
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Literal, Protocol, Self

from sapwood import collector
from sapwood.bridge.events import Event
from sapwood.bridge.senses import CARRIED_SLOTS, DAY_LENGTH, Stack
from sapwood.errors import SapwoodError
from sapwood.extras import require
from sapwood.game import blocks
from sapwood.game.difficulty import RANKS, Difficulty
from sapwood.game.dimensions import END, NETHER, OVERWORLD, Dimension
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, Vec, cell, corners
from sapwood.game.spelling import unknown
from sapwood.game.terrain import Terrain
from sapwood.game.trading import JOB_SITES, VILLAGER
from sapwood.pace import Pace
from sapwood.sim.blocks import filling, growth
from sapwood.sim.blocks.containers import containers_at
from sapwood.sim.end.level import EndLevel
from sapwood.sim.entities.dropped import Dropped
from sapwood.sim.entities.thing import Thing, point
from sapwood.sim.lands import flat_level, generated_level
from sapwood.sim.level import Level
from sapwood.sim.mobs.cage import Cage
from sapwood.sim.mobs.kinds import create
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.mobs.villager import Villager
from sapwood.sim.players.player import Player
from sapwood.sim.saves import SavedLevel, Start
from sapwood.sim.saves.folder import Folder
from sapwood.sim.server import Server
from sapwood.sim.slots import Slots, Stock, stacks_of

Items = Mapping[str | Stack, int] | Mapping[str, int] | Mapping[Stack, int]
TIMES = {"dawn": 0, "day": 1_000, "noon": 6_000, "dusk": 12_000, "night": 13_000, "midnight": 18_000}
LARGEST_FILL = 2**24
WIDEST_FILL = 4_096
LARGEST_DROP = 10_000
_LOCATE_RANGE = 400  # chunks


class Driver(Protocol):
    """Whatever `World.run` ticks. While it is `thinking`, the world keeps to real time."""

    @property
    def thinking(self) -> bool: ...

    def tick(self) -> object: ...


class World:
    """Make one with `flat`, `generate` or `load`. A whole x or z in a position means the middle of a cell.

    Its blocks and entities are the overworld's. `nether` and `end` are the same world, with theirs instead.
    """

    def __init__(self, server: Server, name: str) -> None:
        if server.difficulty not in RANKS:
            raise SapwoodError(
                f"There is no difficulty {server.difficulty!r}; use one of {', '.join(RANKS)}."
            )
        self.seed = server.seed
        self.id = f"simulator/{name}"
        self._agents: list[Driver] = []
        self._server, self._level = server, server.level(OVERWORLD)

    @classmethod
    def flat(cls, seed: int = 0, difficulty: Difficulty = "normal") -> Self:
        """Grass at y=63 over dirt and stone, at noon. Nothing spawns by itself; the seed decides chance."""
        world = cls(Server(flat_level, seed, difficulty), "flat")
        world.time = TIMES["noon"]
        return world

    @classmethod
    def generate(cls, seed: int = 0, difficulty: Difficulty = "normal") -> Self:
        """Survival terrain, at dawn."""
        world = cls(Server(generated_level, seed, difficulty), str(seed))
        world.spawning = True
        return world

    @classmethod
    def load(
        cls,
        folder: str | PathLike[str],
        difficulty: Difficulty = "normal",
        *,
        start: Start = "spawn",
        seed: int = 0,
    ) -> Self:
        """Land that the game saved, at the time of day that it was saved. No file is ever written.

        `start` becomes the spawn point: "spawn", "player" for where a single player left off, "anywhere"
        for dry ground that the seed picks, or a position. The seed also decides chance.
        """
        save = Folder.open(folder)

        def make(server: Server, dimension: Dimension) -> Level:
            land = save if dimension.name == OVERWORLD else save.beyond(dimension.name)
            return SavedLevel(server, dimension, land, start) if land else generated_level(server, dimension)

        world = cls(Server(make, seed, difficulty), f"save/{save.root.name}")
        world.spawning = True
        return world

    def dimension(self, name: str) -> Self:
        """This world, with the blocks and entities of "overworld", "the_nether" or "the_end"."""
        there = copy.copy(self)
        there._level = self._server.level(name)
        return there

    @property
    def nether(self) -> Self:
        return self.dimension(NETHER)

    @property
    def end(self) -> Self:
        return self.dimension(END)

    @property
    def agents(self) -> tuple[Driver, ...]:
        """Those given to the last `run`."""
        return tuple(self._agents)

    @property
    def tick(self) -> int:
        return self._level.clock.tick

    @property
    def time(self) -> int:
        """The time of day, in ticks from sunrise. It can be set to a number or to a name in `TIMES`."""
        return self._level.clock.time

    @time.setter
    def time(self, when: int | str) -> None:
        if isinstance(when, str) and when not in TIMES:
            raise SapwoodError(f"There is no time called {when!r}; give ticks or one of {', '.join(TIMES)}.")
        self._level.clock.time = TIMES[when] if isinstance(when, str) else int(when) % DAY_LENGTH

    @property
    def spawning(self) -> bool:
        """Whether monsters spawn in the dark."""
        return self._server.spawning

    @spawning.setter
    def spawning(self, enabled: bool) -> None:
        self._server.spawning = enabled

    @property
    def difficulty(self) -> str:
        return self._level.difficulty

    @property
    def spawn(self) -> Pos:
        return self._level.generator.spawn

    @property
    def terrain(self) -> Terrain:
        """Every block, for reading. Change blocks with `fill` and `set_block`, so that the world notices."""
        return self._level.terrain

    @property
    def chat(self) -> list[tuple[str, str]]:
        """The sender and text of each line, whispers included."""
        return self._level.chat

    @property
    def log(self) -> deque[tuple[int, Event]]:
        """The latest events anywhere, each with its tick."""
        return self._level.log

    @property
    def players(self) -> dict[str, Player]:
        """Everyone, in any dimension."""
        return {player.name: player for player in self._server.players if isinstance(player, Player)}

    @property
    def entities(self) -> list[Thing]:
        """Players, mobs, dropped stacks and projectiles, oldest first."""
        return list(self._level.sectors.things.values())

    @property
    def mobs(self) -> list[Mob]:
        return [thing for thing in self.entities if isinstance(thing, Mob)]

    @property
    def dragon_slain(self) -> bool:
        """Whether the End's own dragon has been killed. Asking does not make the End."""
        end = self._server.levels.get(END)
        return isinstance(end, EndLevel) and end.dragon.dead

    def locate(self, structure: str, near: Vec | None = None) -> Pos | None:
        """Where the nearest "stronghold" or "fortress" starts, at y=0, as /locate gives it."""
        start = self._level.generator.structures.nearest(structure, near or self.spawn, _LOCATE_RANGE)
        return None if start is None else (start[0] * 16, 0, start[1] * 16)

    @property
    def drops(self) -> list[Dropped]:
        """The stacks lying about, each with `.stack` and `.position`."""
        return [thing for thing in self.entities if isinstance(thing, Dropped)]

    def block(self, at: Vec) -> str:
        return self.terrain.name(_cell(at))

    def properties(self, at: Vec) -> dict[str, str]:
        """A block's state, such as `{"facing": "north", "open": "true", ...}`."""
        return blocks.properties(self.terrain.state(*_cell(at)))

    def light(self, at: Vec) -> int:
        """The light that torches and the like give a cell, from 0 to 15."""
        return self._level.light.from_blocks(_cell(at))

    def fill(self, start: Vec, end: Vec, block: str, /, **properties: str | int | bool) -> None:
        """Set every block between two corners, both included. A door or a bed gets its second half."""
        state, (low, high) = blocks.state(block, **properties), _corners(start, end)
        sides = [b - a + 1 for a, b in zip(low, high, strict=True)]
        bottom, top = self._level.dimension.min_y, self._level.dimension.max_y
        if low[1] < bottom or high[1] > top:
            raise SapwoodError(f"Blocks lie between y={bottom} and y={top}; keep both corners there.")
        if math.prod(sides) > LARGEST_FILL or (sides[0] // 16 + 1) * (sides[2] // 16 + 1) > WIDEST_FILL:
            raise SapwoodError(
                f"A fill takes at most {LARGEST_FILL:,} blocks in {WIDEST_FILL:,} chunks; split it."
            )
        self._prepare(low, high)
        watched = any(player.sensed_at is not None for player in self.players.values())
        filling.fill(self._level, low, high, state, report=watched)

    def set_block(self, at: Vec, block: str, /, **properties: str | int | bool) -> None:
        self.fill(at, at, block, **properties)

    def pour(self, fluid: Literal["water", "lava"], at: Vec) -> None:
        """Put down a source that flows, as a bucket does. Filled fluids lie still until disturbed."""
        self._level.set_block(self._prepare(_cell(at)), blocks.state(fluid))

    def grow_tree(self, species: str, at: Vec) -> None:
        """`at` is where the lowest log goes."""
        growth.grow_tree(self._level, species, self._prepare(_cell(at)))

    def chest(self, at: Vec, items: Items | None = None) -> Stock:
        """The live contents of a chest, barrel or furnace, after adding `items`. In air, a chest is made."""
        pos = self._prepare(_cell(at))
        if blocks.REPLACEABLE[self.terrain.state(*pos)] and items is not None:
            self.set_block(pos, "chest")
        containers = containers_at(self._level, pos)
        if not containers:
            raise SapwoodError(f"The {self.block(pos)} at {pos} holds no items; put a chest there first.")
        return _add(Stock(*(container.slots for container in containers)), items)

    def protect(self, start: Vec, end: Vec) -> None:
        """Have the server undo any digging or building between two corners, as spawn protection does."""
        self._level.protected.append(_corners(start, end))

    def drop(self, item: str | Stack, count: int = 1, *, at: Vec) -> list[Dropped]:
        """Lay items down, ready to be picked up."""
        stacks = stacks_of(item, count)
        if count > LARGEST_DROP:
            raise SapwoodError(f"At most {LARGEST_DROP:,} items can be dropped at once; drop fewer.")
        return [Dropped(self._level, stack, point(at), delay=0) for stack in stacks]

    def summon(
        self,
        mob: str,
        at: Vec,
        *,
        name: str | None = None,
        tamed: bool = False,
        baby: bool = False,
        profession: str | None = None,
    ) -> Mob:
        """A mob that never despawns. `name` is what its tag says. A villager trades by its `profession`."""
        if profession and mob != VILLAGER:
            raise SapwoodError(f"Only a villager has a profession; leave it out for a {mob}.")
        if profession and profession not in JOB_SITES:
            raise unknown("profession", profession, JOB_SITES)
        self._prepare(_cell(at))
        created = create(self._level, mob, point(at))
        created.label, created.tamed = name, tamed
        if isinstance(created, Villager):
            created.profession = profession
        created.feel_for_ground()
        if baby:
            created.make_young()
        return created

    def spawner(self, mob: str, at: Vec) -> None:
        """A monster spawner block, which works while a player is within 16 blocks."""
        Cage(self._level, _cell(at), mob)
        self.set_block(at, "spawner")

    def join(
        self,
        name: str,
        at: Vec | None = None,
        inventory: Items | None = None,
        *,
        creative: bool = False,
    ) -> Player:
        """Add a player, at the spawn point unless told. Nothing hurts or hunts a creative one."""
        if not re.fullmatch(r"\w{1,16}", name, re.ASCII):
            raise SapwoodError(
                f"{name!r} is not a player's name; use up to 16 letters, digits or underscores."
            )
        if name.casefold() in map(str.casefold, self.players):
            raise SapwoodError(f"{name} is already in this world; choose another name.")
        self._prepare(_cell(at or self.spawn))
        kit = Slots(CARRIED_SLOTS, changed=lambda: None)
        _add(Stock(kit), inventory)
        player = Player(self._level, name, point(at or self.spawn), creative=creative, world_id=self.id)
        player.pack.stacks[:CARRIED_SLOTS] = kit.stacks
        return player

    def step(self, ticks: int = 1) -> None:
        """Advance the world alone."""
        for _ in range(ticks):
            self._server.step()

    def run(
        self,
        *agents: Driver,
        seconds: float | None = None,
        ticks: int | None = None,
        until: Callable[[], object] | None = None,
    ) -> bool:
        """Tick the agents and the world in turn, for so much game time or until `until` holds.

        Says whether it did hold. The world runs flat out, but in real time while a model is being called.
        """
        if ticks is None and seconds is not None:
            ticks = round(seconds * TICKS_PER_SECOND)
        elif ticks is None or seconds is not None:
            raise SapwoodError("Say how long to run for, with either seconds= or ticks=.")
        self._agents[:] = agents
        with collector.paced_for(len(agents)):
            return self._run(agents, ticks, until)

    def _run(self, agents: tuple[Driver, ...], ticks: int, until: Callable[[], object] | None) -> bool:
        step = self._server.step
        pace: Pace | None = None
        for _ in range(ticks):
            if until is not None and until():
                return True
            thinking = False
            for agent in agents:
                agent.tick()
                thinking = thinking or agent.thinking
            step()
            pace = (pace or Pace()) if thinking else None
            if pace:
                pace.wait()
        return until is not None and bool(until())

    def _prepare(self, low: Pos, high: Pos | None = None) -> Pos:
        self._level.prepare(low, high or low)
        return low

    def render(self, path: str | Path) -> None:
        """Draw a PNG map with each player's trail."""
        require("PIL")
        from sapwood.sim.render import render

        trails = {player.name: [*player.trail, player.position] for player in self._level.players}
        others = [(thing.name, thing.position) for thing in self.entities if not isinstance(thing, Player)]
        render(path, self.terrain, trails=trails, entities=others)


def _add(stock: Stock, items: Items | None) -> Stock:
    for item, count in (items or {}).items():
        stock[item] += count
    return stock


def _cell(at: Vec) -> Pos:
    return cell(point(at))


def _corners(start: Vec, end: Vec) -> tuple[Pos, Pos]:
    return corners(_cell(start), _cell(end))
