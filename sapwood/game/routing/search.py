"""A* over a player's moves, a budget of nodes at a time so that the tick never waits."""

import heapq
from typing import NamedTuple

from sapwood.game import blocks, wiring
from sapwood.game.geometry import Pos, shift
from sapwood.game.routing.goals import At, Destination, Reach
from sapwood.game.routing.ground import DOOR, FLOOR, NEVER, VINE, WATER, Clearing, Ground, Means
from sapwood.game.routing.moves import BUILDING, WALK, Leg, SearchNode, leg, options
from sapwood.game.routing.passages import Passages
from sapwood.game.terrain import Terrain

EFFORT = 12_000
"""How many cells a search looks at before it settles for part of the way, or for nothing."""

_HORIZON = 40  # blocks gained at which a long route is cut, as the land beyond is better judged from there
_WORTHWHILE = 6  # the least gain for which part of the way is taken
_BREATH = 10  # cells that can be swum on one breath, with some to spare

# Hands are slow in water, and a doorway or a ladder is no place to stay, so it looks a little further.
_FURTHER_CELLS, _FURTHER_TICKS = 200, 400
_WORKING_DEPTH = 5  # cells of a dive after which there is still breath to dig and get back

# Greed is the ticks that a block of the gap is expected to take.
_FIRST_GREED = 1.5 * WALK
_DOUBLINGS = 3  # any greedier for its impatience alone, and it would dig through a hill by hand
_SOLID_ROCK = 24 * WALK  # a tunnel that is slower, as one dug by hand, is better walked around
_PATIENCE, _REVIEW = 72, 24  # the cells after which greed doubles, and after which it is reconsidered
_LONG_SEARCH = 360
_MINOR_FALL, _MINOR_RISE = 0.7, 1.15  # changes that are not worth putting the frontier in a new order


class Route(NamedTuple):
    """`complete` is false when it only leads toward the goal, and another search must follow."""

    legs: tuple[Leg, ...]
    complete: bool


class Search:
    """Call `advance` until it is true, then read `route`, which is None if there is no way.

    Rock costs ten times what the estimate expects, and a faithful A* would flood it. So the longer a search
    runs the greedier it gets, and once it is in a tunnel it expects the rest of the way to cost what its
    headway has so far. Short routes are near the best, and hard ones are still found quickly.
    """

    def __init__(
        self,
        terrain: Terrain,
        start: Pos,
        goal: Destination,
        means: Means | None = None,
        effort: int = EFFORT,
    ) -> None:
        self.route: Route | None = None
        self.expanded = 0
        self.fell_short = False
        """Whether it turned back from a bridge that would be longer than `Means.span`."""
        self._ground = Ground(terrain, means or Means())
        self._clearing = Clearing(self._ground)
        self._passages = Passages(self._ground)
        self._goal = goal
        self._effort = effort
        self._greed = _FIRST_GREED
        self._first = SearchNode(start, 0.0, goal.gap(start), self._ground.means.scaffolds, 0, "walk", None)
        self._closest = self._closest_at_review = self._first
        self._best = {start: self._first}
        self._settled: set[Pos] = set()
        self._frontier = [(0.0, start)]
        self._makeshift: SearchNode | None = None

    @property
    def hesitated(self) -> bool:
        """Whether it turned back from a move that `Means.treads` or `Means.tramples` would allow."""
        return self._passages.hesitated

    @property
    def met_loose(self) -> bool:
        """Whether it came across ground that only `Means.tiptoes` would let it walk on."""
        return self._ground.met_loose

    def advance(self, budget: int = EFFORT) -> bool:
        """Look at up to `budget` more cells, fewer among shapes, and say whether the search is over."""
        passages, settled = self._passages, self._settled
        stop = self.expanded + passages.tried + budget
        while self._frontier and self.expanded < self._effort:
            if self.expanded + passages.tried >= stop:
                return False
            _, pos = heapq.heappop(self._frontier)
            if pos in settled or (node := self._best.get(pos)) is None:
                continue
            settled.add(pos)
            if node.way in BUILDING and not self._may_place(shift(pos, dy=-1)):
                continue
            if node.way == "bridge" and _bridged(node) > self._ground.means.span:
                self.fell_short = True
                settled.discard(pos)
                del self._best[pos]  # It may yet be reached from another side.
                continue
            if self._goal.reached(self._ground.terrain, pos) and self._will_do(node):
                self.route = Route(self._legs(node), complete=True)
                return True
            if node.gap < self._closest.gap and self._can_stop_at(node):
                self._closest = node
                if self._first.gap - node.gap >= _HORIZON and node.gap >= _HORIZON / 2:
                    break
            self._expand(node)
        if self._makeshift:
            self.route = Route(self._legs(self._makeshift), complete=True)
        elif self._first.gap - self._closest.gap >= _WORTHWHILE and self._closest.gap >= _WORTHWHILE:
            self.route = Route(self._legs(self._closest), complete=False)
        return True

    def _may_place(self, pos: Pos) -> bool:
        return self._ground.means.may_place(pos) and not self._ground.would_give_way(pos)

    def _can_stop_at(self, node: SearchNode) -> bool:
        """Part of the way may end in open water, but not in a flooded cave, which may have no way out."""
        x, y, z = node.pos
        if self._ground.means.span < NEVER and _bridged(node):  # The next search would go on with the bridge.
            return False
        if node.submerged or self._ground[node.pos] != WATER:
            return not node.submerged and not self._is_in_passing(node)
        return self._ground[x, y - 1, z] == FLOOR or self._ground.terrain.surface(x, z) == y

    def _will_do(self, node: SearchNode) -> bool:
        """Whether to end at a cell where the goal is reached."""
        if self._makeshift and node.cost > self._makeshift.cost + _FURTHER_TICKS:
            return False
        if isinstance(self._goal, At):
            return True
        afloat = self._ground[node.pos] == WATER and self._ground[shift(node.pos, dy=-1)] != FLOOR
        if self._is_in_passing(node):
            if self._ground[node.pos] <= VINE:  # it would slide off
                return False
        elif not (isinstance(self._goal, Reach) and (afloat or node.submerged)):
            return True
        if self._makeshift is None and node.submerged <= _WORKING_DEPTH:
            self._makeshift, self._effort = node, min(self._effort, self.expanded + _FURTHER_CELLS)
        return False

    def _is_in_passing(self, node: SearchNode) -> bool:
        """Whether the body is in a doorway there, or holding on to something."""
        kind = self._ground[node.pos]
        if kind == DOOR and not wiring.HATCH[self._ground.terrain.state(*node.pos)]:
            return True
        may_hang = node.way == "fit" or node is self._first or (kind == VINE and node.way == "walk")
        return may_hang and self._passages.hangs(node.pos)

    def _expand(self, node: SearchNode) -> None:
        ground, best, avoid = self._ground, self._best, self._ground.means.avoid
        frontier, gap_at, greed = self._frontier, self._goal.gap, self._greed
        pos, settled = node.pos, self._settled
        for to, ticks, way in options(ground, self._clearing, self._passages, settled, node):
            cost = node.cost + ticks
            if avoid and to in avoid:
                cost += avoid[to]
            known = best.get(to)
            if cost == NEVER or (known is not None and (cost >= known.cost or to in settled)):
                continue
            x, y, z = to
            submerged = node.submerged + 1 if ground[x, y + 1, z] == WATER else 0
            if submerged > _BREATH and y <= pos[1]:
                continue
            gap = gap_at(to) if known is None else known.gap
            best[to] = SearchNode(to, cost, gap, node.scaffolds - (way in BUILDING), submerged, way, node)
            heapq.heappush(frontier, (cost + gap * greed, to))
        self.expanded += 1
        if self.expanded % _REVIEW == 0:
            self._reconsider()

    def _reconsider(self) -> None:
        greed = _FIRST_GREED * 2 ** min(self.expanded // _PATIENCE, _DOUBLINGS)
        closest, ground = self._closest, self._ground
        headway = self._first.gap - closest.gap
        tunnelling = ground[closest.pos] > DOOR and ground[shift(closest.pos, dy=2)] > DOOR
        pace = closest.cost / headway if headway >= 1 else 0
        if pace <= _SOLID_ROCK and (tunnelling or self.expanded >= _LONG_SEARCH):
            greed = max(greed, pace)
            if tunnelling:
                # No headway means that the rest is dearer, as a level tunnel is after a shaft.
                stalled = closest is self._closest_at_review
                greed = max(greed, min(self._greed * (2 if stalled else 1), _SOLID_ROCK))
        self._closest_at_review = closest
        if not _MINOR_FALL < greed / self._greed < _MINOR_RISE:
            self._greed, settled = greed, self._settled
            self._frontier = [
                (n.cost + n.gap * greed, n.pos) for n in self._best.values() if n.pos not in settled
            ]
            heapq.heapify(self._frontier)

    def _legs(self, node: SearchNode) -> tuple[Leg, ...]:
        legs: list[Leg] = []
        while node.previous:
            step = leg(self._passages, node.previous.pos, node.pos, node.way)
            overhead = shift(node.pos, dy=2)
            loose = blocks.FALLS[self._ground.terrain.state(*shift(overhead, dy=1))]
            if loose and legs and overhead in legs[-1].clear and node.came_from_aside():
                step = step._replace(clear=(*step.clear, overhead))  # while it is not yet under it
            legs.append(step)
            node = node.previous
        return tuple(reversed(legs))


def _bridged(node: SearchNode | None) -> int:
    """How many blocks of bridge have been laid since the last step on firm ground."""
    laid = 0
    while node and node.way in BUILDING:
        laid, node = laid + (node.way == "bridge"), node.previous
    return laid
