"""How long recall takes in a file of 100,000 memories. Run as `python -m benchmarks.recall`."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from sapwood.mind import KINDS, Experience
from sapwood.mind.store import Store

MEMORIES = 100_000
REPEATS = 50
PEOPLE = ["Alex", "Sam", "Robin", "Kai"]
THINGS = ["bread", "iron ingot", "diamond", "oak log", "coal", "torch", "stone pickaxe", "wheat"]
PLACES = ["village", "cave", "river", "forest", "tower"]
VERBS = {
    "walk": "walked with",
    "talk": "spoke of",
    "gift": "gave me",
    "theft": "took",
    "hearsay": "asked for",
}
CUES = {
    "no cue": "",
    "a rare word": "where is landmark4242?",
    "common words": "bring the iron from the cave",
    "common words that never meet": "village cave river",
    "eight common words": "Alex gave bread diamond coal near village tower",
}


def memory(rng: random.Random) -> Experience:
    (kind,) = rng.choices(list(VERBS), weights=[50, 20, 8, 2, 20])
    who = rng.choice(PEOPLE)
    where = f"near the {rng.choice(PLACES)} at landmark{rng.randrange(20_000)}"
    return Experience(kind, f"{who} {VERBS[kind]} {rng.choice(THINGS)} {where}", KINDS[kind].importance, who)


def main() -> None:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "memory.db"
        store = Store(path)
        for batch in range(MEMORIES // 500):
            store.save(batch * 12_000, [memory(rng) for _ in range(500)])
        store.close()
        start = time.process_time()
        store = Store(path)
        opening = time.process_time() - start
        print(f"{MEMORIES:,} memories, {path.stat().st_size / 1e6:.0f} MB, opened in {opening:.2f} s of CPU")
        for name, cue in CUES.items():
            times = []
            for _ in range(REPEATS):
                start = time.process_time()
                store.recall(cue, PEOPLE)
                times.append((time.process_time() - start) * 1000)
            print(f"{name:30} median {statistics.median(times):4.1f} ms, worst {max(times):4.1f} ms")
        store.close()


if __name__ == "__main__":
    main()
