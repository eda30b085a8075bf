"""Plays Crafter (`pip install crafter`), a survival game that knows nothing of Sapwood, with no model.

The agent is given what the screen shows, as symbols, and draws its own map by counting its steps.
`python examples/12_crafter.py` plays one episode; with `1000 1100` it plays and scores those seeds.
"""

import heapq
import math
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import crafter
from crafter import constants as rules

from sapwood import Core
from sapwood.behaviours.conscious import Choose, CoreContext, Do, Step
from sapwood.debug import Game
from sapwood.testing import evaluate
from sapwood.trees import Failed, Priority, Reflex, Routine, Steps

MOVES = {(-1, 0): "move_left", (1, 0): "move_right", (0, -1): "move_up", (0, 1): "move_down"}
VIEW = [[(x, y) for x in range(-4, 5)] for y in range(-3, 4)]
FLOOR, ROCK = {"grass", "sand", "path"}, {"stone", "coal", "iron", "diamond"}
WALLS, ENEMIES = ROCK | {"tree", "edge"}, {"zombie", "skeleton"}
SOURCES = {"wood": "tree", "sapling": "grass", "drink": "water", "food": "cow"}
DUSK, NIGHT = 0.92, 0.6  # daylight
TOLLS = {"plant": (1, 30), "skeleton": (6, 8)}  # how far from each a route pays extra, and how much


@dataclass(frozen=True)
class Screen:
    view: tuple[tuple[str, ...], ...]
    bar: dict[str, int]
    facing: tuple[int, int]
    daylight: float
    asleep: bool


class Crafter(crafter.Env):
    """The body. It has the game's own rules, and reads the screen's symbols in place of its pixels."""

    name, simulated = "Crafter", True

    def __init__(self, seed):
        super().__init__(seed=seed)
        self.world_id, self.action = f"crafter {seed}", "noop"
        self.reset()

    def _obs(self):
        """Nobody looks at the pixels, so they are not drawn."""

    def _balance_chunk(self, chunk, objs):
        """Crafter draws from a set, ordered by address. Sorted, the odds are the same and a seed repeats."""
        super()._balance_chunk(chunk, sorted(objs, key=lambda thing: tuple(thing.pos)))

    def sense(self):
        me, (x, y) = self._player, self._player.pos.tolist()
        cells = ([self._world[x + dx, y + dy] for dx, dy in row] for row in VIEW)
        view = tuple(
            tuple(thing.texture if thing else ground or "edge" for ground, thing in row) for row in cells
        )
        return Screen(view, dict(me.inventory), tuple(me.facing), float(self._world.daylight), me.sleeping)

    def start(self, action):
        self.action = action

    def advance(self):
        action, self.action = self.action, "noop"
        return self.step(rules.actions.index(action))


def plus(cell, way, times=1):
    return cell[0] + way[0] * times, cell[1] + way[1] * times


def apart(cell, other):
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


class Explorer(CoreContext[Screen]):
    """The context. It remembers a map, on which it starts at (0, 0), and what it has struck."""

    def __init__(self, *args):
        super().__init__(*args)
        self.at, self.map, self.seen, self.struck = (0, 0), {(0, 0): "grass"}, {}, set()

    def sense(self):
        screen = super().sense()
        self.bar, self.seen = screen.bar, {}
        for offsets, names in zip(VIEW, screen.view, strict=True):
            for offset, name in zip(offsets, names, strict=True):
                self.seen[plus(self.at, offset)] = name
        for cell, name in self.seen.items():
            passing = name == "zombie" or name.startswith(("player", "arrow"))
            self.map[cell] = name if not passing else "grass" if self.map.get(cell) == "grass" else "path"
        self.ahead = self.seen[plus(self.at, screen.facing)]
        return screen

    def act(self, action):
        """Take one turn."""
        if action == "do" and self.bar["stone_sword"]:  # which kills a skeleton with one blow
            self.struck.add(self.ahead)
        yield from self.do(action)

    def push(self, way):
        """One turn of going this way: walk, or else turn, and then dig, strike or bridge."""
        target = plus(self.at, way)
        if self.seen[target] in FLOOR:
            self.at = target
            yield from self.act(MOVES[way])
        elif self.seen[target] == "lava":
            raise Failed("there is lava in the way")
        elif self.senses.facing != way:
            yield from self.act(MOVES[way])
        else:
            yield from self.act("place_stone" if self.ahead == "water" else "do")

    def sees(self, names, within):
        return [cell for cell, name in self.seen.items() if name in names and apart(cell, self.at) <= within]

    def around(self, cell):
        return {self.map.get(plus(cell, (x, y))) for x in (-1, 0, 1) for y in (-1, 0, 1)}


def route(ctx, goal, land):
    """The cheapest steps to where `goal(cell, way)` holds, or with a `land`, to what is unseen of it."""
    costs = dict.fromkeys(FLOOR, 1) | dict.fromkeys(("cow", "tree"), 3) | {"skeleton": 6}
    costs |= {name: 3 for name in ROCK if all(ctx.bar[tool] for tool in rules.collect[name]["require"])}
    costs |= {"water": 6} if ctx.bar["stone"] else {}
    tolls = Counter()  # to spare the plant's walls, and to keep out of a skeleton's lines of fire
    for cell, name in ctx.map.items():
        if name in TOLLS:
            reach, toll = TOLLS[name]
            tolls.update({plus(cell, way, n): toll for way in MOVES for n in range(1, reach + 1)})
    queue, settled = [(0, True, ctx.at, ())], set()
    while queue:
        cost, short, cell, ways = heapq.heappop(queue)
        if not short:
            return ways
        if cell not in settled:
            settled.add(cell)
            for way in MOVES:
                name = ctx.map.get(step := plus(cell, way))
                price = cost + costs.get(name, 1) + tolls[step]
                if name is None and land:
                    price += 25 * (ctx.map[cell] not in land)
                    heapq.heappush(queue, (price, False, step, (*ways, way)))
                elif goal(step, way):
                    heapq.heappush(queue, (price, False, step, (*ways, way)))
                elif name in costs and step not in settled:
                    heapq.heappush(queue, (price, True, step, (*ways, way)))
    raise Failed("there is no way there")


def travel(ctx, goal, arrived, land=lambda: ()):
    while not arrived():
        ways = route(ctx, goal, land())
        for way in ways[: max(1, len(ways) // 2)]:  # and then think again, with more of the map
            start = ctx.at
            for _ in range(5):
                yield from ctx.push(way)
                if arrived():
                    return
                if ctx.at != start:
                    break
            else:
                break


def face(ctx, name):
    """Go and face one of these, exploring the land that suits it until one is known."""
    land = ROCK | {"path"} if name in ROCK | {"skeleton"} else {"grass", "sand"}
    yield from travel(
        ctx,
        lambda cell, way: ctx.map.get(cell) == name,
        lambda: ctx.ahead == name,
        lambda: () if name in ctx.map.values() else land,
    )


def stand(ctx, suits):
    """Go to where `suits(cell, way)` holds of the cell underfoot and the way faced."""
    yield from travel(
        ctx,
        lambda cell, way: ctx.map.get(cell) in FLOOR | {"stone"} and suits(cell, way),
        lambda: suits(ctx.at, ctx.senses.facing),
    )


class Get(Step):
    """Collect something until the bar shows this many."""

    item: str
    count: int = 1

    def run(self, ctx, job):
        while not self.done(ctx, job):
            job.progress(ctx.bar[self.item], self.count)
            yield from face(ctx, SOURCES.get(self.item, self.item))
            if not self.done(ctx, job):
                yield from ctx.act("do")

    def done(self, ctx, job):
        return ctx.bar[self.item] >= self.count


class Place(Step):
    """Put down a table, a furnace or a plant, where it and what it is to be `beside` are in reach."""

    thing: str
    beside: str | None = None

    def run(self, ctx, job):
        recipe = rules.place[self.thing]

        def suits(cell, way):
            return ctx.map.get(plus(cell, way)) in recipe["where"] and ctx.around(cell) >= {self.beside} - {
                None
            }

        for item, count in recipe["uses"].items():
            yield from ctx.do(Get(item=item, count=count))
        yield from stand(ctx, suits)
        yield from ctx.act(f"place_{self.thing}")

    def done(self, ctx, job):
        return ctx.around(ctx.at) >= {self.thing, self.beside} - {None}


class Make(Step):
    """Make a tool, with whatever that takes."""

    tool: str

    def run(self, ctx, job):
        uses, stations = rules.make[self.tool]["uses"], rules.make[self.tool]["nearby"]
        for item, count in uses.items():
            yield from ctx.do(
                Get(item=item, count=count + 2 * (item == "wood" and not ctx.sees({"table"}, 7)))
            )
        yield from ctx.do(Place(thing="table"))
        if "furnace" in stations:
            yield from ctx.do(Place(thing="furnace", beside="table"))
        yield from stand(ctx, lambda cell, way: ctx.around(cell) >= set(stations))
        yield from ctx.act(f"make_{self.tool}")

    def done(self, ctx, job):
        return ctx.bar[self.tool] > 0


class Sow(Step):
    """Plant a sapling and wall it in, since any creature that comes next to it kills it."""

    def run(self, ctx, job):
        if self.gaps(ctx) is None:
            yield from ctx.do(Get(item="stone", count=5))
            yield from ctx.do(Place(thing="plant"))
        while (gaps := self.gaps(ctx)) and ctx.bar["stone"]:
            yield from stand(ctx, lambda cell, way: plus(cell, way) in gaps)
            yield from ctx.act("place_stone")

    def gaps(self, ctx):
        """The open cells next to the plant; None with no plant."""
        for cell, name in ctx.map.items():
            if name.startswith("plant"):
                return {plus(cell, way) for way in MOVES if ctx.map.get(plus(cell, way)) in FLOOR}
        return None

    def done(self, ctx, job):
        return "plant-ripe" in ctx.struck or self.gaps(ctx) == set()


class Reap(Step):
    """Wait by the plant, which grows only with the player near, and eat it."""

    def run(self, ctx, job):
        while "plant-ripe" not in ctx.map.values():
            if "plant" not in ctx.map.values():
                raise Failed("the plant is gone")
            plant = next(cell for cell, name in ctx.map.items() if name == "plant")
            yield from stand(ctx, lambda cell, way, plant=plant: apart(cell, plant) < 4)
            yield
        yield from face(ctx, "plant-ripe")
        yield from ctx.act("do")

    def done(self, ctx, job):
        return "plant-ripe" in ctx.struck


class Hunt(Step):
    """Find a creature and strike it."""

    prey: str

    def run(self, ctx, job):
        yield from face(ctx, self.prey)
        yield from ctx.act("do")

    def done(self, ctx, job):
        return self.prey in ctx.struck


def fight(ctx):
    while enemies := ctx.sees(ENEMIES, 1):
        ways = [plus(cell, ctx.at, -1) for cell in enemies]
        yield from ctx.push(ctx.senses.facing if ctx.senses.facing in ways else ways[0])


def burrow(ctx, cell, way):
    """Whether two cells can be dug this way from here, with walls all round them."""
    inside, side = [plus(cell, way), plus(cell, way, 2)], way[::-1]
    walls = [plus(cell, way, 3), *(plus(each, side, sign) for each in inside for sign in (1, -1))]
    return all(ctx.map.get(each) in {"stone", "coal", "path"} for each in inside) and all(
        ctx.map.get(each) in WALLS for each in walls
    )


def shelter(ctx):
    """Dig in, step back to face the door, wall it up, and sleep until the night is over."""
    yield from stand(ctx, lambda cell, _: any(burrow(ctx, cell, way) for way in MOVES))
    door, way = ctx.at, next(way for way in MOVES if burrow(ctx, ctx.at, way))
    for depth, heading in (2, way), (1, plus((0, 0), way, -1)):
        while ctx.at != plus(door, way, depth):
            yield from ctx.push(heading)
    while ctx.ahead != "stone":
        if not ctx.bar["stone"]:
            raise Failed("I have no stone for the door")
        yield from ctx.act("place_stone")
    while ctx.senses.daylight < NIGHT or ctx.bar["energy"] < 7 or ctx.senses.asleep:
        yield from ctx.act("sleep")


def need(item, by_day, by_dusk, enough):
    def lacking(ctx):
        handy = ctx.bar[item] < 7 and ctx.sees({SOURCES[item]}, 4)
        return handy or ctx.bar[item] <= (by_dusk if ctx.senses.daylight < DUSK else by_day)

    return Reflex(item, lacking, Do(Get(item=item, count=enough)))


def bedtime(ctx):
    return ctx.bar["wood_pickaxe"] and (ctx.senses.daylight < NIGHT or ctx.bar["energy"] < 2)


def tools(material, **stock):
    gather = [Get(item=item, count=count) for item, count in stock.items()]
    return Do([*gather, Make(tool=f"{material}_pickaxe"), Make(tool=f"{material}_sword")], material)


def tree():
    def dig():
        return Steps("dig", [tools("iron", iron=2, coal=2, wood=4, stone=5), Do(Get(item="diamond"))])

    def farm():
        return Do([Sow(), Reap()], "farm")

    orders = {"dig": Steps("dig first", [dig(), farm()]), "farm": Steps("farm first", [farm(), dig()])}
    choice = Choose("what next", "Dig for a diamond first, or farm first?", orders, default="dig")
    plan = [tools("wood", wood=8), tools("stone", stone=3), Do(Sow()), choice, Do(Hunt(prey="skeleton"))]
    reflexes = [
        Reflex("fight", lambda ctx: not ctx.senses.asleep and ctx.sees(ENEMIES, 1), Routine("strike", fight)),
        Reflex("shelter", bedtime, Routine("dig in", shelter), cooldown=5),
        need("drink", by_day=3, by_dusk=6, enough=9),
        need("food", by_day=4, by_dusk=5, enough=7),
    ]
    return Priority("crafter", [*reflexes, Steps("plan", plan)])


GAME = Game(partial(Core, tree=tree, context=Explorer, ticks_per_second=5), senses=Screen)


def episode(trial):
    """Only the scenario reads the achievements. It stops early once all 22 are won, as nothing can change."""
    body = Crafter(trial.seed)
    agent, over = trial.agent(body), False
    while not over:
        agent.tick()
        _, _, over, info = body.advance()
        trial.measures |= {name: float(count > 0) for name, count in info["achievements"].items()}
        if all(trial.measures.values()):
            return True
    if not info["inventory"]["health"]:
        trial.deaths.append("health ran out")
    return False


def score(rates):
    """Crafter's score: the geometric mean of the success rates in percent, each offset by 1."""
    return math.exp(fmean(math.log(1 + 100 * rate) for rate in rates)) - 1


if __name__ == "__main__":
    seeds = range(*map(int, sys.argv[1:] or [1]))
    report = evaluate(episode, seeds, game=GAME)
    rates = [sum(wins) / len(seeds) for wins in report.measures.values()]
    print(f"{report}\nCrafter score: {score(rates):.1f}%")
