"""The game's 24 points in the air over the island, between which the dragon flies."""

import heapq
import math

from sapwood.game.geometry import Vec
from sapwood.game.terrain import Terrain

OUTER_RING = 12
"""The first so many points lie outside the pillars. With no crystal left, the dragon keeps off them."""

_RINGS = (OUTER_RING, 60, 5), (8, 40, 15), (4, 20, 5)  # How many, how far out, and how high over the ground.
_LOWEST = 73
_LINKS = (  # For each point, a bit for each that it leads to.
    *(6146, 8197, 8202, 16404, 32808, 32848, 65696, 131392, 131712, 263424, 526848, 525313),
    *(1581057, 3166214, 2138120, 6373424, 4358208, 12910976, 9044480, 9706496),
    *(15216640, 13688832, 11763712, 8257536),
)


class Flyways:
    def __init__(self, terrain: Terrain) -> None:
        self.points: list[Vec] = []
        for count, radius, clearance in _RINGS:
            for index in range(count):
                angle = math.tau * index / count
                x, z = math.floor(radius * math.cos(angle)), math.floor(radius * math.sin(angle))
                self.points.append((x, max(_LOWEST, (terrain.surface(x, z) or 0) + 1 + clearance), z))

    def nearest(self, point: Vec, first: int) -> int:
        return min(range(first, len(self.points)), key=lambda index: math.dist(point, self.points[index]))

    def route(self, start: int, goal: int, first: int) -> list[Vec]:
        """The points after `start`, from those numbered `first` and up, that lead nearest to `goal`."""
        routes: dict[int, tuple[int, ...]] = {}
        frontier: list[tuple[float, int, tuple[int, ...]]] = [(0.0, start, ())]
        while frontier:
            length, here, route = heapq.heappop(frontier)
            if routes.setdefault(here, route) is route:
                for there in range(first, len(self.points)):
                    if _LINKS[here] >> there & 1 and there not in routes:
                        leg = math.dist(self.points[here], self.points[there])
                        heapq.heappush(frontier, (length + leg, there, (*route, there)))
        end = min(routes, key=lambda index: math.dist(self.points[index], self.points[goal]))
        return [self.points[index] for index in routes[end]]
