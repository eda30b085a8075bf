"""Where the contract is played: the simulator, the loopback server, or a server that the user names.

Every stage starts as a lawn at y=63, at noon, with Bot at 0 64 0 and Alex at 0 64 -6, both empty-handed.
"""

import math
from collections import Counter

import pytest

from sapwood.bridge.commands import Close, Look, Sneak
from sapwood.bridge.mineflayer import connect
from sapwood.bridge.senses import Stack
from sapwood.game.geometry import standing_in
from sapwood.game.potions import POTIONS
from sapwood.pace import Pace
from sapwood.sim import World
from tests.server.remote import Remote
from tests.server.world import ServerWorld
from tests.sim.traders import trader

MARKS = {"Bot": (0, 64, 0), "Alex": (0, 64, -6)}
EDGE = 9
WALLING_TRIES = 100
STARVING_TRIES = 10
PATIENCE = 400
"""Ticks to wait for what should happen. Only a failing test waits so long."""


def as_the_game_has(item, count, wear):
    filling = POTIONS.get(item)
    return (filling.form, count, {"potion": filling.potion}) if filling else (item, count, {"wear": wear})


class Actor:
    """A body, and all that it has sensed on this stage."""

    def __init__(self, stage, body):
        self.stage = stage
        self.body = body
        self.senses = body.sense()
        self.events = []
        self.results = {}

    def sense(self):
        before, self.senses = self.senses, self.body.sense()
        assert self.senses.tick == before.tick + 1
        self.events += self.senses.events
        for result in self.senses.results:
            assert result.handle not in self.results, "a command has exactly one result"
            self.results[result.handle] = result

    @property
    def me(self):
        return self.senses.me

    @property
    def inventory(self):
        return self.senses.inventory

    def finish(self, handle):
        """Wait for a command, and return its failure or None."""
        self.stage.until(lambda: handle in self.results)
        return self.results[handle].failure

    def attempt(self, command):
        return self.finish(self.body.start(command))

    def do(self, *commands):
        for command in commands:
            handle = self.body.start(command)
            assert self.finish(handle) is None, f"{command}: {self.results[handle]}"

    def sees(self, name):
        """Wait for an entity of this kind."""
        return self.stage.until(lambda: next((e for e in self.senses.entities if e.name == name), None))

    def notices(self, kind, **fields):
        """Wait for an event of this kind with these fields."""

        def fits(event):
            return isinstance(event, kind) and all(getattr(event, k) == v for k, v in fields.items())

        return self.stage.until(lambda: next(filter(fits, self.events), None))


class Stage:
    def cast(self, bodies):
        self.bot, self.alex = self.actors = [Actor(self, body) for body in bodies]

    def wait(self, ticks):
        for _ in range(ticks):
            self.step()
            for actor in self.actors:
                actor.sense()

    def until(self, condition, patience=PATIENCE):
        for _ in range(patience):
            if found := condition():
                return found
            self.wait(1)
        raise AssertionError(f"It never happened. The bot's last senses: {self.bot.senses}")

    def put(self, at, block, **properties):
        self.fill(at, at, block, **properties)

    def fill(self, start, end, block, **properties):
        self.world.fill(start, end, block, **properties)
        self.until(lambda: self.bot.body.terrain.name(end) == self.bot.body.terrain.name(start) == block)

    def drop(self, item, count, at):
        self.world.drop(item, count, at=at)

    def give(self, wear=0, **items):
        wanted = self.bot.inventory.counts + Counter(items)
        for item, count in items.items():
            self.hand_over(item, count, wear)
        self.until(lambda: self.bot.inventory.counts == wanted)

    def grant_levels(self, levels):
        self.set_levels(levels)
        self.until(lambda: self.bot.me.level == levels)

    def teleport(self, actor, at):
        self.move(actor.body, standing_in(at))
        self.until(
            lambda: actor.me.position[::2] == standing_in(at)[::2] and abs(actor.me.position[1] - at[1]) < 1
        )
        self.wait(2)


class SimulatedStage(Stage):
    def __init__(self):
        self.world = World.flat()
        self.cast([self.world.join(name, at=at) for name, at in MARKS.items()])
        self.wait(1)

    def step(self):
        self.world.step()

    def summon_farmer(self, at):
        trader(self.world, "farmer", at, "20 wheat > 1 emerald", "2 emerald + 1 book > 6 bread", stock=4)

    def hand_over(self, item, count, wear):
        if wear:
            self.bot.body.pack.add(Stack(item, count, wear))
        else:
            self.bot.body.give(item, count)

    def move(self, body, to):
        body.position = to

    def carried(self):
        return self.bot.body.inventory.copy()

    def set_levels(self, levels):
        self.bot.body.levels = levels

    def starve(self):
        self.bot.body.food = 10

    def kill(self):
        self.bot.body.hurt(1000, "generic_kill")


class ServerStage(Stage):
    """Its two players stay from test to test, as joining takes longer than most tests do."""

    def __init__(self, world, bodies):
        self.world = world
        self.control = world.control
        self.step = Pace().wait
        self.cast(bodies)

    def reset(self):
        self.cast([actor.body for actor in self.actors])
        self.world.fill((-EDGE, 64, -EDGE), (EDGE, 72, EDGE), "air")
        self.world.fill((-EDGE, 59, -EDGE), (EDGE, 62, EDGE), "dirt")
        self.world.fill((-EDGE, 63, -EDGE), (EDGE, 63, EDGE), "grass_block")
        self.world.time = "noon"
        if self.bot.me.riding is not None:
            self.bot.do(Sneak(on=False))
        if self.bot.me.level:
            self.grant_levels(0)
        for actor in self.actors:
            self.control("clear", actor.body.name)
            self.control("vitals", actor.body.name, {"health": 20, "food": 20})
            self.move(actor.body, standing_in(MARKS[actor.body.name]))
            for command in Close(), Sneak(on=False), Look((0.5, 65.62, -100)):
                actor.body.start(command)
        self.until(self._is_set)
        for actor in self.actors:
            actor.events.clear()

    def _is_set(self):
        """What is swept away may leave drops, which a player may pick up."""
        self.control("sweep", MARKS["Bot"])
        self.wait(1)
        for actor in self.actors:
            if actor.inventory.counts:
                self.control("clear", actor.body.name)
        return all(map(self._is_ready, self.actors))

    def _is_ready(self, actor):
        placed = actor.me.position == standing_in(MARKS[actor.body.name]) and actor.me.on_ground
        near = [e.name for e in actor.senses.entities if math.dist(e.position, MARKS["Bot"]) < 1.5 * EDGE]
        return placed and not actor.inventory.counts and near == ["player"] and len(actor.results) >= 3

    def hand_over(self, item, count, wear):
        self.control("give", "Bot", *as_the_game_has(item, count, wear))

    def summon_farmer(self, at):
        self.world.summon("villager", at, still=True)

    def set_levels(self, levels):
        self.control("levels", "Bot", levels)

    def move(self, body, to):
        self.control("teleport", body.name, to)

    def carried(self):
        return Counter(self.control("player", "Bot")["inventory"])

    def starve(self):
        self.control("vitals", "Bot", {"food": 10})

    def kill(self):
        self.control("kill", "Bot")


class NamedWorld(ServerWorld):
    """Someone else's server, run through an operator's account."""

    def __init__(self, address, operator, chat_formats):
        host, _, port = address.partition(":")
        self.host, self.port, self.players = host, int(port or 25565), {}
        self.chat_formats = chat_formats
        self.control = Remote("operator.js", host=self.host, port=self.port, username=operator)
        if refusal := self.control("run", "gamemode spectator", f"tp {operator} 0.5 80 0.5", "time set 0"):
            self.control.close()
            pytest.exit(f"The server refused {refusal}. Give it `op {operator}`, or name --operator.")
        # The rule has its first name from 1.21.11.
        self.control("run", "gamerule spawn_mobs false", "gamerule doMobSpawning false")
        self.control("run", "difficulty normal", "weather clear", "setworldspawn 0 64 0")
        self._wall_in()

    def _wall_in(self):
        """Glass keeps out the sea, the gravel and the mobs of whatever land is there."""
        for _ in range(WALLING_TRIES):  # Nothing can be filled until its chunks have loaded.
            self.fill((-EDGE - 1, 58, -EDGE - 1), (EDGE + 1, 73, EDGE + 1), "glass")
            if self.block((EDGE + 1, 73, EDGE + 1)) == "glass":
                return self.fill((-EDGE, 64, -EDGE), (EDGE, 72, EDGE), "air")
        pytest.exit("The server did not fill the blocks around 0 64 0; see its log.")

    def join(self, name):
        self.players[name] = connect(self.host, self.port, name, chat_formats=self.chat_formats)
        return self.players[name]


class NamedStage(ServerStage):
    def hand_over(self, item, count, wear):
        self._set_scene("give", "Bot", *as_the_game_has(item, count, wear))

    def summon_farmer(self, at):
        """A command has at most 256 characters, so each offer has the game's default stock."""
        wheat = "{buy:{id:wheat,count:20},sell:{id:emerald}}"
        bread = "{buy:{id:emerald,count:2},buyB:{id:book},sell:{id:bread,count:6}}"
        data = f"NoAI:1b,VillagerData:{{profession:farmer,level:1}},Offers:{{Recipes:[{wheat},{bread}]}}"
        self._set_scene("run", f"summon villager {at[0]} {at[1]} {at[2]} {{{data}}}")

    def drop(self, item, count, at):
        self._set_scene("drop", item, count, standing_in(at))

    def starve(self):
        """Hunger eats through saturation first, of which there may be any amount."""
        for _ in range(STARVING_TRIES):
            if self.bot.me.food >= 15:
                super().starve()
                self.wait(2)

    def _set_scene(self, *order):
        if refusal := self.control(*order):
            pytest.skip(f"The server refused {refusal}")

    def carried(self):
        """No command lists an inventory, but the body holds only what the server has sent it."""
        self.wait(2)
        return self.bot.inventory.counts
