"""Saving some orders under a name.

A learnt order is a skill from then on: for owners, jobs, other learnt orders and the model, and after a
restart. Write a parameter as `$item`, `{item}` or `<item>`, or in capitals on both sides of the colon.
Learning a name again replaces it.

It keeps up to 32, each with a name of up to three words, four parameters, 300 characters and 40 steps in all.
It refuses one that would call itself, or whose name is already an order. A part with a parameter is checked
in full only when it is used.
"""

from typing import Any, Self

from pydantic import Field, model_validator

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.conscious.plans.learning import read_learnt
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.when import Orders


class Learn(Step):
    """Save orders under a name; $x is a parameter."""

    orders = ("learn [to] {name...}",)
    instant = verbatim = True
    name: str = Field(max_length=100)
    then: Orders

    @model_validator(mode="before")
    @classmethod
    def _part_them(cls, data: Any) -> Any:
        if not isinstance(data, dict) or "then" in data:
            return data
        name, colon, orders = str(data.get("name", "")).partition(":")
        if not colon:
            raise ValueError('Put a colon after the name, as in "learn supper: get 3 bread then come".')
        return {"name": name.strip(), "then": orders}

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        read_learnt(self.name, self.then)
        return self

    def run(self, ctx: Context, job: Job) -> None:
        learnt = ctx.learnt.add(job, read_learnt(self.name, self.then))
        job.result = f'say "{learnt.usage}" for that'

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and read_learnt(self.name, self.then).name in ctx.learnt

    def __str__(self) -> str:
        return f"learn {self.name}: {self.then}"
