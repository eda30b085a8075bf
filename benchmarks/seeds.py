"""The command line of the benchmarks that play one order on many seeds."""

from argparse import ArgumentParser, Namespace, RawTextHelpFormatter


def order_parser(description: str | None, order: str, minutes: float) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=RawTextHelpFormatter)
    parser.add_argument("order", nargs="?", default=order)
    parser.add_argument("--minutes", type=float, default=minutes)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    return parser


def play_seeds(scenario, given: Namespace) -> None:
    from sapwood.testing import evaluate

    print(evaluate(scenario, range(given.first_seed, given.first_seed + given.seeds), workers=given.workers))
