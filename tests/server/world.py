"""A loopback server with the verbs of the simulator's `World`, so that one test can run on both bodies.

What is read here, such as `player.inventory` and `world.block`, is the server's own word.
"""

import base64
import zlib
from collections import Counter

import numpy as np

from sapwood.bridge.commands import Chat
from sapwood.bridge.mineflayer import connect
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, cell
from sapwood.game.versions import has
from sapwood.pace import Pace
from sapwood.sim import World
from sapwood.sim.entities.thing import point
from sapwood.sim.world import TIMES
from tests.server.remote import Remote

HOST = "127.0.0.1"
DIFFICULTIES = ("peaceful", "easy", "normal", "hard")


class ServerWorld:
    """Flat like `World.flat()`, and in real time. `control(verb, ...)` reaches all of `js/control.js`."""

    def __init__(self, version="1.21.4", view_distance=3, difficulty="normal"):
        level = DIFFICULTIES.index(difficulty)
        self.version = version
        self.control = Remote("main.js", version=version, view_distance=view_distance, difficulty=level)
        self.host, self.port = HOST, self.control("port")
        self.players = {}
        self.spawn = (0, 64, 0)
        self.tick = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._dismiss_players()
        self.control.close()

    def reset(self):
        self._dismiss_players()
        self.control("reset")
        self.tick = 0

    def _dismiss_players(self):
        while self.players:
            self.players.popitem()[1].close()

    @property
    def time(self):
        return self.control("time")

    @time.setter
    def time(self, when):
        self.control("time", TIMES.get(when, when))

    @property
    def chat(self):
        return [tuple(line) for line in self.control("chat")]

    def block(self, at):
        return self.control("block", cell(at))["name"]

    def properties(self, at):
        found = self.control("block", cell(at))["properties"]
        return {key: str(value).lower() for key, value in found.items()}

    def fill(self, start, end, block, /, **properties):
        low, high = list(map(min, start, end)), list(map(max, start, end))
        self.control("fill", low, high, block, {key: str(value).lower() for key, value in properties.items()})

    def set_block(self, at, block, /, **properties):
        self.fill(at, at, block, **properties)

    def grow_tree(self, species, at):
        """The tree that the simulator would grow there."""
        nursery = World.flat()
        nursery.grow_tree(species, at)
        kinds = [name for name in blocks.BLOCKS if name.endswith(("_log", "_leaves"))]
        for pos in nursery.terrain.find(kinds, at, within=32):
            self.set_block(pos, nursery.block(pos), **nursery.properties(pos))

    def load(self, terrain, around, chunks):
        """Copy a `Terrain`'s chunks within so many of a place, before anyone joins, less any newer block."""
        for x in range((around[0] >> 4) - chunks, (around[0] >> 4) + chunks + 1):
            for z in range((around[2] >> 4) - chunks, (around[2] >> 4) + chunks + 1):
                states = terrain.column((x, z)).states
                used = np.flatnonzero(np.bincount(states.ravel())).tolist()
                known = {state: state * has(self.version, blocks.block_of(state).since) for state in used}
                palette = {state: (blocks.name_of(it), blocks.properties(it)) for state, it in known.items()}
                packed = zlib.compress(states.tobytes(), 1)
                self.control("load", x, z, palette, base64.b64encode(packed).decode())

    def chest(self, at, items=None, **extra):
        """What a chest or a furnace holds, after adding `items`. In air, a chest is made."""
        if items is not None and self.block(at) == "air":
            self.set_block(at, "chest")
        return Counter(self.control("chest", at, items or {}, extra))

    def protect(self, start, end):
        self.control("protect", list(map(min, start, end)), list(map(max, start, end)))

    def drop(self, item, count=1, *, at):
        self.control("drop", item, count, point(at))

    def summon(self, mob, at, *, still=False, size=1, baby=False):
        return ServerMob(self.control, self.control("summon", mob, point(at), still, size, baby))

    def join(self, name, at=None, inventory=None, *, creative=False, **options):
        """A Mineflayer body. Mobs ignore a `creative` one and nothing hurts it."""
        self.control("expect", name, point(at or self.spawn), inventory or {}, creative)
        self.players[name] = ServerPlayer(self.control, connect(self.host, self.port, name, **options))
        return self.players[name]

    def rules(self, **rules):
        """Turn on what only some servers do, until the next `reset`."""
        self.control("rules", rules)

    def restart(self, down=1.0):
        """Stop the server, and start it again on the same port so many seconds later."""
        self.control("restart", down * 1000)

    def run(self, *agents, seconds=None, ticks=None, until=None):
        """Tick the agents in real time, and say whether `until` held. Other players are sensed too."""
        pace = Pace()
        idle = [player for player in self.players.values() if all(a.body is not player for a in agents)]
        for _ in range(round(seconds * TICKS_PER_SECOND) if ticks is None else ticks):
            if until is not None and until():
                return True
            for agent in agents:
                agent.tick()
            for player in idle:
                player.sense()
            self.tick += 1
            pace.wait()
        return until is not None and bool(until())


class ServerMob:
    def __init__(self, control, entity_id):
        self.id = entity_id
        self._control = control

    @property
    def health(self):
        return self._control("mob", self.id)["health"]

    @property
    def position(self):
        return tuple(self._control("mob", self.id)["position"])


def _vital(name):
    def write(player, value):
        player.control("vitals", player.name, {name: value})

    return property(lambda player: player.on_server()[name], write)


class ServerPlayer:
    """A `MineflayerBody`, and the server's view of the same player."""

    health = _vital("health")
    food = _vital("food")

    def __init__(self, control, body):
        self.control = control
        self.body = body

    def __getattr__(self, name):
        return getattr(self.body, name)

    def on_server(self):
        return self.control("player", self.name)

    @property
    def position(self):
        return tuple(self.on_server()["position"])

    @position.setter
    def position(self, at):
        self.control("teleport", self.name, point(at))

    @property
    def inventory(self):
        return Counter(self.on_server()["inventory"])

    @property
    def deaths(self):
        return self.on_server()["deaths"]

    def give(self, item, count=1, **extra):
        """`wear`, `enchantments` (levels by name), `label` (its name) and `raw` may be set."""
        self.control("give", self.name, item, count, extra)

    def say(self, text, to=None):
        self.start(Chat(text, to))

    def kick(self, reason="Kicked by an operator"):
        self.control("kick", self.name, reason)

    def kill(self):
        self.control("kill", self.name)
