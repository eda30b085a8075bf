"""Whether a route that works in the simulator works on Mineflayer, and takes as long.

    python -m benchmarks.routes [FIRST_SEED]

Five generated worlds are copied to the test server, and ten bots cross each at once, in real time.
"""

import math
import statistics
import sys
from dataclasses import dataclass
from random import Random

from sapwood import Agent
from sapwood.behaviours.actions import travel
from sapwood.behaviours.context import Context
from sapwood.game.geometry import Pos
from sapwood.game.routing import Near
from sapwood.sim import World
from sapwood.sim.players.player import Player
from sapwood.trees import Failed, Routine, Script
from tests.server.world import ServerPlayer, ServerWorld

WORLDS, ROUTES_A_WORLD = 5, 10
KIT = {"iron_pickaxe": 1, "iron_shovel": 1, "dirt": 64, "bread": 8}
SECONDS = 90
SPREAD = 40
LENGTHS = 25, 45
CLIMBS = 0, 0, 0, -8, 4
"""How far the goal lies above the ground: some routes must tunnel, and some pillar."""


@dataclass
class Trip:
    seed: int
    start: Pos
    goal: Pos
    simulated: int | None = None
    real: int | None = None
    """The ticks that it took on each body, if it arrived."""


class Traveller(Agent):
    """Does nothing but make one trip."""

    def __init__(self, player: Player | ServerPlayer, goal: Pos) -> None:
        super().__init__(player, tree=Routine("trip", self._trip), strict=True)
        self.player = player
        self.goal = goal
        self.ended = False
        self.ticks: int | None = None

    def _trip(self, ctx: Context) -> Script:
        began = ctx.senses.tick
        try:
            yield from travel(ctx, Near(self.goal, 1.5))
            if math.dist(self.player.position, self.goal) < 3:  # by the world's word, not the body's
                self.ticks = ctx.senses.tick - began
        except Failed:
            pass
        self.ended = True
        while True:
            yield None


def simulated_trips(seed: int) -> list[Trip]:
    """Random trips, but only those that the simulator completes."""
    random, land, trips = Random(seed), World.generate(seed), list[Trip]()

    def above(x: float, z: float, height: int = 0) -> Pos:
        return round(x), (land.terrain.surface(round(x), round(z)) or 0) + 1 + height, round(z)

    while len(trips) < ROUTES_A_WORLD:
        x, z = (axis + random.randint(-SPREAD, SPREAD) for axis in land.spawn[::2])
        angle, length = random.uniform(0, math.tau), random.uniform(*LENGTHS)
        climb = CLIMBS[len(trips) % len(CLIMBS)]
        trip = Trip(
            seed, above(x, z), above(x + length * math.cos(angle), z + length * math.sin(angle), climb)
        )
        world = World.generate(seed, difficulty="peaceful")
        with Traveller(world.join("Bot", at=trip.start, inventory=KIT), trip.goal) as agent:
            world.run(agent, seconds=SECONDS / 2, until=lambda: agent.ended)
        trip.simulated = agent.ticks
        if trip.simulated:
            trips.append(trip)
    return trips


def compare(seed: int) -> list[Trip]:
    trips, land = simulated_trips(seed), World.generate(seed)
    with ServerWorld(view_distance=4, difficulty="peaceful") as world:
        world.load(land.terrain, land.spawn, chunks=7)
        agents = [
            Traveller(world.join(f"Bot{number}", at=trip.start, inventory=KIT), trip.goal)
            for number, trip in enumerate(trips)
        ]
        world.run(seconds=1)
        world.run(*agents, seconds=SECONDS, until=lambda: all(agent.ended for agent in agents))
        for trip, agent in zip(trips, agents, strict=True):
            trip.real = agent.ticks
            agent.close()
    return trips


def time_ratios(trips: list[Trip]) -> list[float]:
    return sorted(trip.real / trip.simulated for trip in trips if trip.real and trip.simulated)


def main(first_seed: int = 0) -> None:
    trips = [trip for seed in range(first_seed, first_seed + WORLDS) for trip in compare(seed)]
    for trip in trips:
        if not trip.real:
            print(f"failed on Mineflayer: {trip}")
    ratios = time_ratios(trips)
    print(f"Mineflayer completed {len(ratios)} of {len(trips)} routes that the simulator completed")
    print(
        f"its ticks over the simulator's: median {statistics.median(ratios):.2f}, "
        f"from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
