"""How well a model turns requests into plans, through a whole agent in the simulator.

    python -m benchmarks.requests --model HOST/NAME               # or NAME --base-url URL
    python -m benchmarks.requests --small                         # the small model of scripts/small_model.py

The requests are in requests.tsv: a kind, a line, and the plans that count as right. They are
model-written and model-labelled, and none is among the prompt's examples.
"""

import argparse
import json
import os
import re
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from sapwood import Agent, Model
from sapwood.behaviours.conscious import Line
from sapwood.sim import World

CASES = Path(__file__).with_suffix(".tsv")
INVENTORY = {"bread": 6, "dirt": 40, "raw_iron": 5, "iron_sword": 1, "torch": 9}


class Case(NamedTuple):
    kind: str
    line: str
    right: str  # a regular expression for the whole plan, as `spell` writes it


class Outcome(NamedTuple):
    plan: str
    requests: int
    tokens: int


def cases(path: Path = CASES) -> list[Case]:
    return [Case(*row.split("\t")) for row in path.read_text(encoding="utf-8").splitlines()]


def spell(steps: list[dict[str, object]]) -> str:
    """As in "bring torch 3; come". Getting a thing and then handing it over is the same as bringing it."""
    plan = "; ".join(" ".join(str(value) for value in step.values() if value is not None) for step in steps)
    return re.sub(r"(?:obtain|craft) (\w+ \d+); give \1 (?:me|Alex)", r"bring \1", plan) or "nothing"


def attempt(case: Case, model: Model) -> Outcome:
    """Say the line to a new agent. It goes to the model even if it would pass as a direct order."""
    world = World.flat()
    world.join("Alex", at=(3, 64, 0), creative=True)
    with Agent(world.join("Bot", at=(0, 64, 0), inventory=INVENTORY), owners=["Alex"], model=model) as agent:

        def calls() -> list[dict[str, Any]]:
            return [entry.detail for entry in agent.journal if entry.kind == "model" and entry.detail]

        world.run(agent, ticks=2)
        agent.orchestrator.hear(Line("Alex", case.line))
        world.run(agent, seconds=model.deadline + 60, until=calls)
    call = calls()[0]
    plan = f"error: {call['error']}" if "error" in call else spell(json.loads(call["answer"])["steps"])
    return Outcome(plan, call["requests"], call["tokens"])


def measure(model: Model, chosen: list[Case]) -> None:
    marks, outcomes = defaultdict(list), []
    for case in chosen:
        outcomes.append(outcome := attempt(case, model))
        marks[case.kind].append(is_right := re.fullmatch(case.right, outcome.plan) is not None)
        print(f"{'right' if is_right else 'WRONG'}  {case.line}  ->  {outcome.plan}", flush=True)
    print()
    for kind, results in marks.items():
        print(f"{kind:12} {sum(results)} of {len(results)}")
    right, total = sum(map(sum, marks.values())), len(chosen)
    print(f"{model.name}: {right} of {total} right ({right / total:.0%})")
    print(f"{total} calls, {sum(outcome.requests for outcome in outcomes)} requests with repairs and retries")
    print(f"{sum(outcome.tokens for outcome in outcomes) / total:.0f} tokens a call")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--model")
    which.add_argument("--small", action="store_true")
    parser.add_argument("--base-url")
    parser.add_argument("--cases", type=Path, default=CASES)
    options = parser.parse_args()
    with ExitStack() as running:
        if options.small:
            from scripts.small_model import small_model

            model = running.enter_context(small_model())
        else:
            model = Model(options.model, options.base_url, os.environ.get("SAPWOOD_API_KEY"))
        measure(model, cases(options.cases))


if __name__ == "__main__":
    main()
