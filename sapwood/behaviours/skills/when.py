"""Setting a job that waits for a condition.

The conditions:

- `it is night`, `day`, `evening`, `morning`: night is when a bed can be used. Evening lasts from sunset to
    dawn.
- `you are hungry`, `you are hurt`: at 14 of 20, and below.
- `your inventory is full`: with no slot free.
- `Sam is near`, `I am near`, `someone is near`: within 8 blocks.
- `Sam joins`, `someone joins`: for a minute after that.
- `you have under 8 torches`, `over 64 dirt`, `you run out of bread`: by its inventory.
- `the chest [at X Y Z] has under 10 wheat`: by its last look in that chest.

A job for a count runs again while each run brings the count nearer. Runs of one job are at least 10 seconds
apart. An endless step, as in `when it is night, guard me`, ends with the condition, and holds no other job
up.
"""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, create_model, model_validator

from sapwood.behaviours.conscious import Impossible, Job, Step, Unclear
from sapwood.behaviours.conscious.plans.report import recite
from sapwood.behaviours.conscious.plans.standing import Manner, check_owner
from sapwood.behaviours.conscious.plans.trigger import Trigger, read_trigger
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.triggers import TRIGGERS
from sapwood.trees import Script

_LONGEST = 300  # characters
_NESTING = re.compile(r"\b(?:when|whenever|every|each|learn)\b", re.IGNORECASE)
_DEEPEST = 3


def _orders(text: str) -> str:
    if not 0 < len(text := text.strip(" ,:;")) <= _LONGEST:
        raise ValueError(f"Say what I am to do, in up to {_LONGEST} characters.")
    if len(_NESTING.findall(text)) > _DEEPEST:
        raise ValueError("That is too many jobs inside one another; set them one at a time.")
    return text


Orders = Annotated[str, AfterValidator(_orders), Field(description="orders")]
"""Direct orders, kept as text."""


class SetsAJob(Step):
    """A base for skills that set a standing job."""

    instant = True
    triggers: ClassVar[tuple[type[Trigger], ...]] = TRIGGERS

    def set_job(
        self, ctx: Context, job: Job, text: str, manner: Manner, trigger: Trigger, steps: Sequence[Step]
    ) -> None:
        if job.task is not None:  # "The chest" is then the one by where its owner stands now.
            ctx.land.origins.set_out(job.task, ctx.senses)
        added = ctx.standing.add(job, text, manner, trigger, steps)
        job.notes["number"], job.result = added.number, f"I set job {added.number}, {text}"

    def done(self, ctx: Context, job: Job) -> bool:
        return any(each.number == job.notes.get("number") for each in ctx.standing)


def read_orders(ctx: Context, text: str) -> Sequence[Step]:
    try:
        return ctx.conscious.repertoire.parse(text)
    except Unclear as unclear:
        raise Impossible(str(unclear)) from None


class When(SetsAJob):
    """Standing job: do this whenever that holds."""

    orders = ("when|whenever {condition} {then...}",)
    condition: str = Field(description="night|hurt|inventory full|NAME joins|under N ITEM [in chest]")
    then: Orders

    @classmethod
    def knowing(cls, *triggers: type[Trigger]) -> type[Self]:
        """This skill with more conditions, to pass in `skills=`."""
        members: dict[str, Any] = {"verb": cls.verb, "triggers": (*triggers, *cls.triggers)}
        fields: dict[str, Any] = {name: (ClassVar[Any], value) for name, value in members.items()}
        return create_model(cls.__name__, __base__=cls, __doc__=cls.__doc__, **fields)

    @model_validator(mode="before")
    @classmethod
    def _part_them(cls, data: Any) -> Any:
        """Chat does not show where the condition ends."""
        if not (isinstance(data, dict) and {"condition", "then"} <= data.keys()):
            return data
        words = f"{data['condition']} {data['then']}".split()
        if (found := read_trigger(cls.triggers, " ".join(words))) is None:
            raise ValueError(
                "When what? I can watch for night, day, being hungry or hurt, a full inventory, a player "
                'who is near or joins, and counts such as "under 8 torches" or "over 64 dirt in the chest".'
            )
        rest = found[1].split()
        condition = re.sub(r"(?i)[,:;\s]*(?:\sthen)?$", "", " ".join(words[: len(words) - len(rest)]))
        return {**data, "condition": condition, "then": found[1]}

    def vet(self, parse: Callable[[str], Sequence[Step]]) -> None:
        parse(self.then)

    def run(self, ctx: Context, job: Job) -> Script:
        check_owner(job)
        steps, found = read_orders(ctx, self.then), read_trigger(self.triggers, self.condition)
        if found is None:
            raise Impossible(f"I cannot tell when {self.condition}")
        trigger = yield from found[0].settled(ctx, job)
        self.set_job(ctx, job, f"when {trigger}, {recite(steps)}", "when", trigger, steps)

    def __str__(self) -> str:
        return f"when {self.condition}, {self.then}"
