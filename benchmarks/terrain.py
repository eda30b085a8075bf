"""How long a chunk takes to make, and how much ore it holds."""

import time

import numpy as np

from sapwood.game import blocks
from sapwood.sim.generation import Generator

SEEDS, SIDE = 20, 8
ORES = ("coal", "copper", "iron", "gold", "redstone", "lapis", "diamond")


def main() -> None:
    counts, seconds, chunks = np.zeros(blocks.STATE_COUNT), 0.0, SEEDS * SIDE * SIDE
    for seed in range(SEEDS):
        generator = Generator(seed)
        for key in np.ndindex(SIDE, SIDE):
            start = time.process_time()
            column = generator.column((key[0], key[1]))
            seconds += time.process_time() - start
            counts += np.bincount(column.states.ravel(), minlength=len(counts))
    print(f"{seconds / chunks * 1000:.1f} ms a chunk, over {chunks} chunks")
    for ore in ORES:
        found = counts[blocks.mask((f"{ore}_ore", f"deepslate_{ore}_ore"))].sum()
        print(f"{ore:<9}{found / chunks:4.0f} a chunk")


if __name__ == "__main__":
    main()
