"""Setting a job for each morning or evening."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.conscious.plans.report import recite
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.triggers import Evening, Morning, Night
from sapwood.behaviours.skills.when import Orders, SetsAJob, read_orders

_TIMES = {"morning": Morning(), "evening": Evening(), "night": Night()}
_OTHER_NAMES = {
    **dict.fromkeys(("day", "dawn", "sunrise", "daybreak"), "morning"),
    **dict.fromkeys(("dusk", "sunset", "sundown"), "evening"),
    "nightfall": "night",
}


def _time(value: object) -> str:
    word = str(value).casefold().strip(",:;")
    if (time := _OTHER_NAMES.get(word, word)) not in _TIMES:
        raise ValueError("Every morning, every evening or every night?")
    return time


class Every(SetsAJob):
    """Standing job: do this each day."""

    orders = ("every|each {time} {then...}", "at {time} {then...}")
    time: Annotated[Literal["morning", "evening", "night"], BeforeValidator(_time)]
    then: Orders

    def vet(self, parse: Callable[[str], Sequence[Step]]) -> None:
        parse(self.then)

    def run(self, ctx: Context, job: Job) -> None:
        steps = read_orders(ctx, self.then)
        self.set_job(ctx, job, f"every {self.time} {recite(steps)}", "every", _TIMES[self.time], steps)
