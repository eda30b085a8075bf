"""Days and nights with no orders from an empty inventory, with the reflexes and without.

    python -m benchmarks.survival [--days 10] [--difficulty normal] [--seeds 100] [--first 0] [--workers N]

Without them the agent still has its idle branch. No model is used.
"""

import argparse

from py_trees.behaviour import Behaviour

from sapwood.behaviours.tree import default_tree
from sapwood.game.difficulty import RANKS
from sapwood.testing.evaluation import compare
from sapwood.testing.evaluation.scenarios import Survive


def without_reflexes() -> Behaviour:
    return default_tree(reflexes=[])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=float, default=10)
    parser.add_argument("--difficulty", choices=list(RANKS), default="normal")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--workers", type=int, help="all the cores by default")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.seeds)
    print(
        compare(
            Survive(given.days),
            None,
            without_reflexes,
            seeds,
            difficulty=given.difficulty,
            workers=given.workers,
        )
    )


if __name__ == "__main__":
    main()
