"""Learnt orders: some orders under one name, which becomes a skill like any other."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from msgspec import Struct
from pydantic import Field, ValidationInfo, create_model, model_validator

from sapwood.behaviours.conscious.orders.clauses import Unclear, split
from sapwood.behaviours.conscious.orders.controls import control_word
from sapwood.behaviours.conscious.plans.do import call
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.standing import check_owner, owner_of
from sapwood.behaviours.conscious.plans.step import LOADING, TAG, Impossible, Step
from sapwood.errors import SapwoodError
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Script

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.context import CoreContext

MOST_LEARNT = 32
MOST_STEPS = 40  # with those of the learnt orders that it calls
MOST_PARAMETERS = 4

_NAME = re.compile(r"[^\W\d_][^\W_]{0,23}(?: [^\W_]{1,24}){0,2}")
_MARKED = re.compile(r"\$([a-z0-9]{1,16})|\{([a-z0-9]{1,16})\}|<([a-z0-9]{1,16})>", re.IGNORECASE)
_BLANK = re.compile(r"\{(\w+)\}")
_JOINT = re.compile(r"\b(?:then|and)\b|[,;]", re.IGNORECASE)
_TAKEN = frozenset(("yes", "no", "goals", "do", "run", "report", "decline"))
_SHOWN = 60  # characters of its orders, in the model's prompt


class Learnt(Struct, frozen=True):
    """As it is stored. In `orders`, each parameter stands in braces."""

    version: Literal[1]
    name: str
    parameters: tuple[str, ...]
    orders: str
    requester: str = ""
    by_program: bool = False
    confidant: str = ""

    @property
    def usage(self) -> str:
        return " ".join([self.name, *map(str.upper, self.parameters)])

    def filled_in(self, values: Mapping[str, str]) -> str:
        return _BLANK.sub(lambda blank: values.get(blank[1], blank[0]), self.orders)

    def __str__(self) -> str:
        return f"{self.usage}: {self.filled_in({name: name.upper() for name in self.parameters})}"


def read_learnt(heading: str, orders: str) -> Learnt:
    """A parameter is written $item, {item} or <item>, or else in capitals on both sides of the colon."""
    first, *others = heading.replace("_", " ").strip("\"' ").split() or [""]
    for word in others if not orders.isupper() else ():
        if word.isupper() and word.isalnum() and re.search(whole := rf"(?<![\w${{<]){word}\b", orders):
            orders, others[others.index(word)] = re.sub(whole, f"${word}", orders), f"${word}"
    name = " ".join(word for word in (first, *others) if not _MARKED.fullmatch(word)).casefold()
    if not _NAME.fullmatch(name):
        raise ValueError('Give it a name of up to three words, as in "learn supper: get 3 bread then come".')
    parameters = tuple(dict.fromkeys(map(_field, _MARKED.finditer(" ".join([*others, orders])))))
    if len(parameters) > MOST_PARAMETERS:
        raise ValueError(f"It can take up to {MOST_PARAMETERS} parameters, not {len(parameters)}.")
    return Learnt(1, name, parameters, _MARKED.sub(lambda marked: f"{{{_field(marked)}}}", orders))


class LearntStep(Step):
    """The base of the skill that a learnt order becomes."""

    learnt: ClassVar[Learnt]
    book: ClassVar["LearntOrders"]

    @model_validator(mode="after")
    def _can_be_read(self, info: ValidationInfo) -> Self:
        """This tells where one parameter ends and the next begins. What is stored must load regardless."""
        if any(_JOINT.search(value) for _, value in self):
            raise ValueError(f'Say "{self.learnt.usage}", with one thing for each parameter.')
        if info.context != LOADING:
            self.book.expand(self)
        return self

    def vet(self, parse: Callable[[str], Sequence[Step]]) -> None:
        if not self.book.is_expanding:
            self.book.expand(self)

    def run(self, ctx: Any, job: Job) -> Script:
        try:
            steps = self.book.expand(self)
        except Unclear as unclear:
            raise Impossible(str(unclear)) from None
        yield from in_its_place(ctx, job, steps)


def in_its_place(ctx: Any, job: Job, steps: Sequence[Step]) -> Script:
    """Run some steps instead of the skill that `job` is for."""
    if job.task is None or job.notes is not job.task.notes:
        job.result = yield from call(steps)
        return
    ctx.conscious.assign(job.task, [*steps, *job.after])  # They are then steps like the task's others.
    while True:
        yield None


class LearntOrders:
    """An agent's `learnt`. It keeps the repertoire in step with what is stored."""

    def __init__(self, ctx: "CoreContext[Any]") -> None:
        self._conscious, self._repertoire = ctx.conscious, ctx.conscious.repertoire
        self._memory = ctx.mind.memory
        self._shelf = self._memory.shelf("learnt orders", Learnt, 4 * MOST_LEARNT)
        self._expanding: list[str] = []
        self._steps = 0
        self._memory.on_restored.insert(0, self._restore)

    def __iter__(self) -> Iterator[Learnt]:
        return iter(list(self._shelf.values()))

    def __contains__(self, name: str) -> bool:
        return name in self._shelf

    @property
    def is_expanding(self) -> bool:
        return bool(self._expanding)

    def add(self, job: Job, taught: Learnt) -> Learnt:
        """Learn an order for whoever a skill serves, in place of any of its name."""
        check_owner(job)
        if taught.name not in self and len(self._shelf) >= MOST_LEARNT:
            raise Impossible(f"I have learnt {MOST_LEARNT} orders, which is the most; have me forget one")
        if taught.name not in self and self._hides_an_order(taught):
            raise Impossible(f'"{taught.name}" already means something to me; choose another name')
        planned = (step[TAG] for task in self._conscious.tasks.open for step in task.steps)
        if _verb(taught.name) in planned:
            raise Impossible(f"I have yet to do {taught.name} as it was; teach me again afterwards")
        if self._leads_to(taught.name, taught, set()):
            raise Impossible(f"{taught.name} would call itself, and never end")
        try:
            self._check(taught)
        except Unclear as unclear:
            raise Impossible(str(unclear)) from None
        whose = job.requester, owner_of(self._conscious, job.requester) is None, confidant_of(job.task)
        learnt = self._shelf[taught.name] = Learnt(1, taught.name, taught.parameters, taught.orders, *whose)
        self._repertoire.add(self._skill(learnt))
        self._memory.save_within(1)
        return learnt

    def forget(self, name: str) -> None:
        """Steps that are already planned can still be loaded, and then say that it is forgotten."""
        del self._shelf[name]
        if _verb(name) in self._repertoire and issubclass(kind := self._repertoire[_verb(name)], LearntStep):
            self._repertoire.remove(kind.verb)
            self._repertoire.admit(kind)

    def dismiss(self) -> None:
        """Forget what was taught by anyone who is no longer an owner."""
        for each in self:
            if not each.by_program and owner_of(self._conscious, each.requester) is None:
                self.forget(each.name)

    def expand(self, step: LearntStep) -> Sequence[Step]:
        """The steps that a learnt order now stands for."""
        name = step.learnt.name
        if name not in self:
            raise Unclear(f"I have forgotten {name}.")
        if name in self._expanding:
            raise Unclear(f"{name} calls itself.")
        return self._parse(name, self._shelf[name].filled_in(dict(step)))

    def _parse(self, name: str, orders: str) -> Sequence[Step]:
        self._steps = (self._steps if self._expanding else 0) + 1 + len(_JOINT.findall(orders))
        if self._steps > MOST_STEPS:
            raise Unclear(f"That comes to over {MOST_STEPS} steps.")
        self._expanding.append(name)
        try:
            return self._repertoire.parse(orders)
        finally:
            self._expanding.pop()

    def _check(self, taught: Learnt) -> None:
        """A part with a parameter can be read only once it is used, so it need only begin as orders do."""
        if not taught.parameters:
            self._parse(taught.name, taught.orders)
            return
        for clause in split(taught.orders).clauses:
            text = " ".join(word.typed for word in clause.words)
            if not (_BLANK.search(text) and self._repertoire.grammar.opens(clause)):
                self._parse(taught.name, text)

    def _hides_an_order(self, taught: Learnt) -> bool:
        words, clauses = taught.name.split(), split(taught.name, self._conscious.name).clauses
        if [clause.plain for clause in clauses] != [words] or control_word(clauses[0]):
            return True
        if taught.name in _TAKEN or _verb(taught.name) in self._repertoire:
            return True
        skills = (kind for kind in self._repertoire if not issubclass(kind, LearntStep))
        opens = any(words[0] in pattern.openers for kind in skills for pattern in kind.patterns)
        if opens and (taught.parameters or len(words) == 1):
            return True
        try:
            return opens and bool(self._repertoire.parse(taught.name))
        except Unclear:
            return False

    def _leads_to(self, name: str, taught: Learnt, seen: set[str]) -> bool:
        parts = [" ".join(part.casefold().split()) for part in _JOINT.split(taught.orders)]

        def calls(other: str) -> bool:
            return any(re.match(rf"(?:do |run )?{re.escape(other)}\b", part) for part in parts)

        if calls(name):
            return True
        seen.add(taught.name)
        return any(
            self._leads_to(name, each, seen) for each in self if each.name not in seen and calls(each.name)
        )

    def _skill(self, learnt: Learnt) -> type[Step]:
        usage = " ".join([learnt.name, *(f"{{{name}}}" for name in learnt.parameters)])
        shown = str(learnt).partition(": ")[2]
        shown = shown if len(shown) <= _SHOWN else f"{shown[:_SHOWN]}..."
        fields: dict[str, Any] = {
            name: (str, Field(min_length=1, max_length=60)) for name in learnt.parameters
        }
        members = {
            "verb": _verb(learnt.name),
            "orders": (usage, f"do|run {usage}"),
            "learnt": learnt,
            "book": self,
        }
        fields |= {name: (ClassVar[Any], value) for name, value in members.items()}
        summary = "A learnt order." if learnt.confidant else f"Learnt: {shown}"
        return create_model("LearntSkill", __base__=LearntStep, __doc__=summary, **fields)

    def _restore(self) -> None:
        self.dismiss()
        for learnt in self:
            try:
                if _verb(learnt.name) not in self._repertoire:  # A skill that has come since is not hidden.
                    self._repertoire.add(self._skill(learnt))
            except (SapwoodError, NameError, TypeError, ValueError):
                del self._shelf[learnt.name]
                self._memory.lose(f"the learnt order {learnt.name!r}")


def _verb(name: str) -> str:
    return name.replace(" ", "_")


def _field(marked: re.Match[str]) -> str:
    """A name that pydantic can take for a field."""
    name = next(filter(None, marked.groups())).casefold()
    is_taken = name[0].isdigit() or hasattr(LearntStep, name) or name in (TAG, "learnt", "book")
    return f"the{name}" if is_taken else name
