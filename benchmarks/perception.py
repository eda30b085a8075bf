"""How well attention filters a crowd, and what perceiving costs.

    python -m benchmarks.perception

Times are CPU times, and for entities the best of three runs.
"""

import time
from collections import deque
from dataclasses import dataclass
from random import Random

from sapwood import Agent
from sapwood.behaviours.reflexes import default_reflexes
from sapwood.bridge.senses import Entity, EntityKind, Me, Senses
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.perception import Perception
from sapwood.sim import World

_MIX: tuple[tuple[str, EntityKind], ...] = (
    ("zombie", "hostile"),
    ("cow", "animal"),
    ("player", "player"),
    ("item", "item"),
    ("sheep", "animal"),
)


@dataclass
class Tally:
    raw: int = 0
    percepts: int = 0
    lines: int = 0
    heard: int = 0
    blows: int = 0
    felt: int = 0


def crowd(minutes: int) -> Tally:
    """Stand among 40 animals and 10 players who walk, swing, crouch, chat and now and then hit the bot."""
    world, random, tally = World.flat(), Random(0), Tally()

    def spot() -> tuple[int, int, int]:
        return random.randint(-20, 20), 64, random.randint(-20, 20)

    world.fill((-22, 64, -22), (22, 64, 22), "oak_fence")
    world.fill((-21, 64, -21), (21, 64, 21), "air")
    bot = world.join("Bot", at=(0, 64, 0))
    players = [world.join(f"Player{number}", at=spot()) for number in range(10)]
    for _ in range(40):
        world.summon(random.choice(["cow", "pig", "sheep", "chicken"]), at=spot())
    perception = Perception("Bot")
    for second in range(minutes * 60):
        player = players[second % len(players)]
        player.sneak(False)
        player.walk_to(spot())
        random.choice(players).swing()
        random.choice(players).sneak(random.random() < 0.3)
        if second % 15 == 0:
            player.say(f"line {second}")
            tally.lines += 1
        if second % 30 == 5:
            bot.health = 20
            tally.blows += bot.hurt(1, "player_attack", player)
        for _ in range(TICKS_PER_SECOND):
            kinds = [percept.kind for percept in perception.update(bot.sense(), bot.terrain)]
            tally.heard += kinds.count("chat")
            tally.felt += kinds.count("damage")
            world.step()
    tally.raw, tally.percepts = perception.raw_count, perception.percept_count
    return tally


def microseconds_a_tick(count: int, ticks: int = 200) -> float:
    """With so many entities in range, all walking: a fifth each of hostile mobs, players and drops."""
    random, terrain, me = Random(0), World.flat().terrain, Me(0, (0.5, 64.0, 0.5))
    walks = [
        [random.uniform(-18, 18) for _ in "xz"] + [random.uniform(-0.1, 0.1) for _ in "xz"]
        for _ in range(count)
    ]
    perception, spent = Perception(), 0.0
    snapshots: deque[Senses] = deque(maxlen=2)  # held here, so that freeing them, a body's cost, is not timed
    for tick in range(1, ticks + 1):
        swing = abs(tick % 100 - 50)
        entities = tuple(
            Entity(
                number, *_MIX[number % len(_MIX)], (x + dx * swing, 64.0, z + dz * swing), label=f"n{number}"
            )
            for number, (x, z, dx, dz) in enumerate(walks, 1)
        )
        snapshots.append(Senses(tick, 0, me, entities=entities, players=("n2",) * bool(count)))
        began = time.process_time()
        perception.update(snapshots[-1], terrain)
        spent += time.process_time() - began
    return spent / ticks * 1e6


def quiet_guards(ticks: int = 50_000) -> float:
    """Microseconds for all the built-in guards, in a tick in which nothing happens."""
    world = World.flat()
    agent = Agent(world.join("Bot"))
    world.run(agent, ticks=5)
    guards, context = [reflex.when for reflex in default_reflexes()], agent.context
    began = time.process_time()
    for _ in range(ticks):
        for guard in guards:
            guard(context)
    return (time.process_time() - began) / ticks * 1e6


def main() -> None:
    tally = crowd(minutes=10)
    print(f"10 minutes among 50: {tally.raw:,} raw events, {tally.percepts} percepts")
    print(f"chat: {tally.heard} of {tally.lines} lines; damage: {tally.felt} of {tally.blows} blows")
    for count in 0, 20, 200, 2000:
        print(f"{count:>5} entities: {min(microseconds_a_tick(count) for _ in range(3)):7.1f} us a tick")
    print(f"every reflex's guard, on a quiet tick: {quiet_guards():.1f} us")


if __name__ == "__main__":
    main()
