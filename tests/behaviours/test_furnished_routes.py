"""Whatever route is found among furniture, a body can follow it, and does no harm on the way."""

from random import Random

import pytest

from sapwood import Agent
from sapwood.behaviours.actions.move.travel import travel
from sapwood.bridge.events import BlockChanged, Hurt
from sapwood.game import blocks, wiring
from sapwood.game.placement.support import is_supported
from sapwood.game.routing import At, Search, shapes
from sapwood.game.tags import words
from sapwood.sim import World
from sapwood.trees import Routine

SIZE = 8
FURNITURE = words(
    "stone stone stone oak_stairs oak_stairs oak_stairs oak_slab oak_slab red_carpet red_carpet snow snow "
    "dirt_path farmland chest oak_fence cobblestone_wall glass_pane oak_fence_gate oak_door oak_trapdoor "
    "oak_trapdoor ladder vine scaffolding stone_pressure_plate lantern flower_pot cauldron anvil hopper "
    "stonecutter enchanting_table cake"
)
LEFT_ALONE = (
    "waterlogged",
    "powered",
    "in_wall",
    "north",
    "east",
    "south",
    "west",
    "up",
    "bottom",
    "distance",
)


def furnish(world, chance):
    world.fill((-1, 64, -1), (SIZE, 70, SIZE), "stone_bricks")
    world.fill((0, 64, 0), (SIZE - 1, 69, SIZE - 1), "air")
    terrain = world.terrain
    for _ in range(chance.randint(40, 110)):
        x, z, name = chance.randrange(SIZE), chance.randrange(SIZE), chance.choice(FURNITURE)
        piled = next((y for y in range(64, 68) if not terrain.state(x, y, z)), 68)
        pos = x, chance.choice([piled, piled, piled, piled - 1, chance.randint(64, 68)]), z
        choices = blocks.BLOCKS[name].properties
        values = {key: chance.choice(choices[key]) for key in choices if key not in LEFT_ALONE}
        if any(blocks.name_of(terrain.state(x, y, z)) == "oak_door" for y in range(63, 70)):
            continue
        if name == "oak_door":
            world.fill((x, 64, z), (x, 65, z), "air")
            world.set_block((x, 64, z), name, **(values | {"half": "lower"}))
        elif name in ("ladder", "vine", "scaffolding"):
            top = x, chance.randint(max(pos[1], 64), 68), z
            world.fill((x, max(pos[1], 64), z), top, name, **values)
        elif pos[1] >= 64 or name in ("farmland", "dirt_path", "oak_slab"):
            world.set_block(pos, name, **values)
    while loose := [pos for pos in room() if not is_supported(terrain, pos, terrain.state(*pos))]:
        for pos in loose:  # or it would drop when a door beside it is swung
            world.set_block(pos, "air")
    world.step(40)


def room():
    return [(x, y, z) for x in range(SIZE) for y in range(64, 69) for z in range(SIZE)]


def trips(world, chance, count):
    """Starts on firm footing, and goals that the router says can be got to from there."""
    postures = {pos: shapes.posture(shapes.shaft_at(world.terrain, pos)) for pos in room()}
    places = [pos for pos, posture in postures.items() if posture and posture.standing]
    places = [pos for pos in places if "plate" not in world.block(pos)]
    for _ in range(count):
        start, goal = chance.sample(places, 2)
        search = Search(world.terrain, start, At(goal))
        search.advance()
        if search.route and search.route.complete:
            yield (start[0], start[1] + postures[start].height, start[2]), goal, search.route


def walk(world, start, goal, sprint):
    """What went wrong on the way."""
    bot, trouble, arrived = world.join("Bot", at=start), [], []

    def go(ctx):
        yield from travel(ctx, At(goal), alter=False, sprint=sprint)
        arrived.append(goal)
        while True:
            yield None

    with Agent(bot, tree=Routine("go", go)) as agent:
        for _ in range(1200):
            world.run(agent, ticks=1)
            senses = agent.context.senses
            trouble += [result.detail for result in senses.results if result.failure]
            trouble += [event for event in senses.events if isinstance(event, Hurt) or is_harm(world, event)]
            if arrived or trouble:
                break
    bot.close()
    return [*trouble, bot.position] if trouble or not arrived else []


def is_harm(world, event):
    if not isinstance(event, BlockChanged):
        return False
    if wiring.PLATE[event.after] and wiring.is_on(event.after):
        return not any(wiring.SWINGS[state] for state in wiring.sets_off(world.terrain, event.at))
    return blocks.name_of(event.before) == "farmland"


@pytest.mark.parametrize("seed", range(12))
def test_every_route_among_furniture_can_be_followed(seed):
    world, chance = World.flat(seed, difficulty="peaceful"), Random(seed)
    furnish(world, chance)

    outcomes = {
        (start, goal): walk(world, start, goal, sprint=chance.random() < 0.5)
        for start, goal, _ in trips(world, chance, 12)
    }

    assert outcomes
    assert {trip: trouble for trip, trouble in outcomes.items() if trouble} == {}
