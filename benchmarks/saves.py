"""Plays on worlds that the game saved: python -m benchmarks.saves FOLDER...

Diamonds: the starting points are shared evenly among the saves, and each is drawn from all of a save's dry
ground. The bot starts with nothing, on normal difficulty, and has an hour to hand a diamond to a player who
waits at the start. Every file is hashed before and after.

Rods, only if asked for: from the spawn of a save whose Nether has a fortress, with gear and the makings of a
portal, the bot has an hour to hand a blaze rod to a player who waits there.

Size: the first save's finished chunks are repeated to make one of 10,000. A fresh process loads it and ticks
an agent once, and then the bot is moved over all of it.
"""

import argparse
import hashlib
import itertools
import resource
import struct
import subprocess
import sys
import time
import zlib
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

SIDE = 100


def fetch_a_diamond(trial) -> bool:
    world = trial.generate()
    owner = world.join("Alex", creative=True)
    agent = trial.agent(world.join("Bot"))
    trial.measures.update(zip("xyz", world.spawn, strict=True))
    agent.order("get 1 diamond then give me 1 diamond")
    world.run(agent, seconds=3600, until=lambda: not agent.busy)
    return owner.inventory["diamond"] > 0


def fetch_a_blaze_rod(trial) -> bool:
    from benchmarks.nether import GEAR

    world = trial.generate()
    owner = world.join("Alex", creative=True)
    agent = trial.agent(world.join("Bot", inventory=GEAR))
    agent.order("get 1 blaze rod then give me 1 blaze rod")
    world.run(agent, seconds=3600, until=lambda: not agent.busy)
    return owner.inventory["blaze_rod"] > 0


def rods(saves: list[Path], seeds: range, workers: int | None) -> None:
    from sapwood.testing import evaluate

    for save in saves:
        print(evaluate(fetch_a_blaze_rod, seeds, save=save, workers=workers), flush=True)


def digest(folder: Path) -> dict[Path, bytes]:
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in folder.rglob("*") if path.is_file()}


def diamonds(saves: list[Path], starts: int, first: int, workers: int | None) -> None:
    from sapwood.testing import evaluate

    won, changed = 0, []
    for number, save in enumerate(saves[:starts]):
        before = digest(save)
        seeds = range(first + number, first + starts, len(saves))
        report = evaluate(fetch_a_diamond, seeds, save=save, start="anywhere", workers=workers)
        print(report, flush=True)
        won += report.successes
        changed += [save] * (digest(save) != before)
    print(f"A diamond came back from {won} of {starts} starting points. Saves changed: {changed or 'none'}.")


def repeat_land(save: Path, into: Path) -> None:
    from sapwood.sim.saves.folder import Folder
    from sapwood.sim.saves.regions import Regions

    regions = Regions(Folder.open(save).regions)
    keys = (key for square in regions.squares for key in regions.keys_in(square))
    whole = [key for key in keys if regions.read(key)["Status"].endswith("full")]
    unpacked = itertools.cycle([regions.unpacked(key) for key in whole])
    files: dict[tuple[int, int], bytearray] = defaultdict(lambda: bytearray(8192))
    for z, x in itertools.product(range(-SIDE // 2, SIDE // 2), repeat=2):
        chunk, file = bytearray(next(unpacked)), files[x >> 5, z >> 5]
        for tag, value in (b"\x03\x00\x04xPos", x), (b"\x03\x00\x04zPos", z):
            struct.pack_into(">i", chunk, chunk.index(tag) + len(tag), value)
        body = zlib.compress(chunk, 1)
        sectors = -(-(len(body) + 5) // 4096)
        struct.pack_into(">I", file, 4 * (x % 32 + z % 32 * 32), len(file) // 4096 << 8 | sectors)
        file += (struct.pack(">IB", len(body) + 1, 2) + body).ljust(sectors * 4096, b"\0")
    for (x, z), file in files.items():
        (into / f"r.{x}.{z}.mca").write_bytes(file)


def tour(save: Path) -> None:
    from sapwood import Agent
    from sapwood.sim import World

    def megabytes() -> float:
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6

    imported = time.process_time()
    world = World.load(save, "peaceful")
    bot = world.join("Bot", creative=True)
    agent = Agent(bot)
    world.run(agent, ticks=1)
    print(f"First tick: {time.process_time() - imported:.2f} s of CPU, after {imported:.2f} s of imports.")
    print(f"At the first tick: {megabytes():.0f} MB, {len(world.terrain.columns)} chunks held.")
    stops = [chunk * 16 for chunk in range(5 - SIDE // 2, SIDE // 2, 10)]
    for row, z in enumerate(stops, 1):
        for x in stops:
            bot.position = x, world.terrain.surface(x, z) + 1, z
            world.run(agent, ticks=20)
        if row in (1, len(stops) // 2, len(stops)):
            seen = row * SIDE**2 // len(stops)
            print(f"After {seen:,} chunks: {megabytes():.0f} MB, {len(world.terrain.columns)} chunks held.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("saves", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--only", choices=["diamonds", "rods", "size", "tour"], help="tour: of the save as it is"
    )
    parser.add_argument("--starts", type=int, default=50)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    if given.only == "tour":
        tour(given.saves[0])
    if given.only == "rods":
        rods(given.saves, range(given.first_seed, given.first_seed + given.starts), given.workers)
    if given.only in (None, "size"):
        with TemporaryDirectory() as large:
            repeat_land(given.saves[0], Path(large))
            subprocess.run([sys.executable, __file__, large, "--only", "tour"], check=True)
    if given.only in (None, "diamonds"):
        diamonds(given.saves, given.starts, given.first_seed, given.workers)
