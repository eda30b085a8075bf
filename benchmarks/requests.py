"""How well a model turns requests into plans, through a whole agent in the simulator.

    python -m benchmarks.requests --model HOST/NAME               # or NAME --base-url URL
    python -m benchmarks.requests --small                         # the small model of scripts/small_model.py

The requests are in requests.tsv: a kind, a line, the plans that count as right, and perhaps the block that
the speaker looks at. They are model-written and model-labelled, and none is among the prompt's examples.
"""

import argparse
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sapwood import Agent, Model
from sapwood.behaviours.conscious import Line, Unclear
from sapwood.behaviours.conscious.thinking.asides import Aside
from sapwood.llm import Answer, Request
from sapwood.mind.jobs import Jobs, Ticket
from sapwood.mind.tasks import Task
from sapwood.sim import World

CASES = Path(__file__).with_suffix(".tsv")
INVENTORY = {"bread": 6, "dirt": 40, "raw_iron": 5, "iron_sword": 1, "torch": 9}
_MOST_CALLS = 5
_IFS = "if", "unless"
_UNDECIDED = *_IFS, "decide"
_SAME = {  # Ways of spelling a plan, and the one that the labels use.
    r"(?:obtain|craft) (\w+ \d+); give \1 (?:me|Alex)": r"bring \1",
    r"^(?:take_stock[^;]*|look_in[^;]*; look_in[^;]*)(?:; decide)?(?:; say [^;]*)?": "look",
    r"\btell (inventory|position|health)[^;]*": r"report \1",
    r"\btell stock[^;]*": "report inventory",
    r"\btell mood[^;]*": "nothing",
    r"^status$": "report progress",
    r"\battack_that (\w+ \d+) \d+": r"attack \1",
    r"\b((?:deposit|withdraw|look_in)[^;]*) chest\b": r"\1",
    r"\bbuild an? ": "build ",
    r"^(deposit \w+) 6 64 3( \d+)$": r"\1\2",
}


class Case(NamedTuple):
    kind: str
    line: str
    right: str  # a regular expression for the whole plan, as `spell` writes it
    looking_at: str = ""


class Outcome(NamedTuple):
    plan: str
    answers: Sequence[Answer]  # one for each call
    is_right: bool


class Metered:
    """A model whose answers are kept."""

    def __init__(self, model: Model) -> None:
        self.answers: list[Answer] = []
        self._model = model

    def start(self, request: Request, jobs: Jobs, job: Ticket) -> None:
        jobs.call(job, partial(self._complete, request))

    async def _complete(self, request: Request) -> Answer:
        self.answers.append(answer := await self._model.complete(request))
        return answer


def cases(path: Path = CASES) -> list[Case]:
    return [Case(*row.split("\t")) for row in path.read_text(encoding="utf-8").splitlines()]


def spell(steps: Iterable[dict[str, Any]]) -> str:
    """As in "bring torch 3; come"."""

    def words(value: object) -> str:
        return " ".join(map(str, value)) if isinstance(value, list) else str(value)

    plan = "; ".join(
        " ".join(words(each) for each in step.values() if each not in (None, "")) for step in steps
    )
    for spelling, usual in _SAME.items():
        plan = re.sub(spelling, usual, plan)
    return plan or "nothing"


def scene(case: Case) -> World:
    """A yard with two chests, a furnace, a tree, a cow and some litter, and Alex in the middle."""
    world = World.flat()
    world.chest((6, 64, 3), {"wheat": 12, "coal": 3})
    world.chest((6, 64, 5), {"cobblestone": 40})
    world.set_block((3, 64, -4), "furnace")
    world.grow_tree("oak", at=(-6, 64, 6))
    world.summon("cow", at=(10, 64, -6))
    world.drop("feather", 2, at=(-4, 64, -3))
    alex = world.join("Alex", at=(3, 64, 0), creative=True)
    if case.looking_at:
        x, y, z = map(int, case.looking_at.split())
        height = 0.99 if y < 64 else 0.8  # Only the top of the ground is in sight.
        alex.look_at((x + 0.5, y + height, z + 0.5))
    else:
        alex.look_at((-40, 70, 0))
    return world


def attempt(case: Case, model: Model, *, alone: bool = False) -> Outcome:
    """Say the line to a new agent, and play until its whole plan is known.

    With `alone`, the line goes to the model even if it would pass as a direct order.
    """
    world, metered = scene(case), Metered(model)
    with Agent(
        world.join("Bot", at=(0, 64, 0), inventory=INVENTORY), owners=["Alex"], model=metered
    ) as agent:
        world.run(agent, ticks=2)
        controls: list[str] = []
        agent.conscious.on_control.append(controls.append)
        (agent.orchestrator.hear if alone else agent.conscious.hear)(Line("Alex", case.line))
        tasks = list(agent.tasks)

        def is_settled(task: Task) -> bool:
            return not task.open or (task.planned and task.steps[-1]["do"] not in _UNDECIDED)

        seconds = _MOST_CALLS * (model.deadline + 60)
        world.run(agent, seconds=seconds, until=lambda: all(map(is_settled, tasks)))
        steps = [_as_read(step, agent) for task in tasks for step in task.steps if step["do"] not in _IFS]
        if agent.mind.containers.nearest((0, 64, 0), "overworld") and not any(
            step["do"] in agent.awareness.looks for step in steps
        ):
            steps.insert(0, {"do": "take_stock"})  # An "if" has looked, and given way to the branch it chose.
        if errors := [answer.error for answer in metered.answers if answer.error]:
            plan = f"error: {errors[0]}"
        elif metered.answers:
            written = json.loads(metered.answers[0].text)["steps"]
            repertoire = agent.orchestrator.think.prompter().repertoire
            read = repertoire.parse(written) if isinstance(written, str) else map(repertoire.load, written)
            asides = [step.dump() for step in read if isinstance(step, Aside)]
            plan = spell([*(step for step in asides if step["do"] != "stop" or "stop" in controls), *steps])
        else:
            world.run(agent, ticks=2)
            is_status = not (controls or steps) and world.chat[-1:] == [("Bot", agent.conscious.status())]
            plan = spell([*({"do": word} for word in ["status"] * is_status + controls), *steps])
    return Outcome(plan, metered.answers, re.fullmatch(case.right, plan) is not None)


def _as_read(step: dict[str, Any], agent: Agent) -> dict[str, Any]:
    """A job holds its orders as they were worded, and is marked by what they were taken to mean."""
    if "then" not in step:
        return step
    try:
        return step | {"then": " then ".join(map(str, agent.conscious.repertoire.parse(step["then"])))}
    except Unclear:
        return step | {"then": "unreadable"}


def measure(model: Model, chosen: list[Case]) -> None:
    """A line that the whole agent gave to the model is not asked a second time for the model's own score."""
    whole, alone = [], []
    marks = defaultdict(list)
    for case in chosen:
        whole.append(outcome := attempt(case, model))
        alone.append(outcome if outcome.answers else attempt(case, model, alone=True))
        marks[case.kind].append(outcome.is_right)
        for each in [outcome] if outcome.answers else [outcome, alone[-1]]:
            by = "model" if each.answers else "grammar"
            print(f"{'right' if each.is_right else 'WRONG'}  {by:8}{case.line}  ->  {each.plan}", flush=True)
    print()
    for kind, results in marks.items():
        print(f"{kind:12} {sum(results)} of {len(results)}")

    def share(flags: list[bool]) -> str:
        return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.0%})"

    calls = [answer for outcome in whole for answer in outcome.answers]
    requests = sum(answer.requests for answer in calls)
    print(f"right through the whole agent: {share([outcome.is_right for outcome in whole])}")
    print(f"needed no model: {share([not outcome.answers for outcome in whole])}")
    print(f"right by {model.name} alone: {share([outcome.is_right for outcome in alone])}")
    print(f"{len(calls) / len(chosen):.2f} calls a line; {requests} requests with repairs and retries")
    print(f"{sum(answer.prompt_tokens for answer in calls) / (len(calls) or 1):.0f} prompt tokens a call")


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
