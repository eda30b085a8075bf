"""The node that puts a question to the model."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from sapwood.behaviours.conscious.plans.step import Impossible
from sapwood.behaviours.conscious.plans.work import Work
from sapwood.behaviours.conscious.thinking.asker import Asker
from sapwood.llm.question import question as request_for
from sapwood.mind import Failure
from sapwood.mind.experiences import one_line
from sapwood.mind.privacy import EVERYONE, confidant_of
from sapwood.trees import Failed, Reflex, Routine, Script, branch, script
from sapwood.trees.node import C, ancestors

A = TypeVar("A", bound=BaseModel)

_NAME_LENGTH = 60


class Ask(Routine[C]):
    """Asks `question`, or `question(ctx)`, and puts an instance of `answer` in `ctx.blackboard[into]`.

    `into` is the node's name unless given. With no model, or no usable answer, it takes `default`, or else
    fails. It waits while a reflex holds the body, and an interruption cancels its call.
    """

    def __init__(
        self,
        name: str,
        question: str | Callable[[C], str],
        answer: type[A],
        *,
        into: str | None = None,
        default: A | None = None,
    ) -> None:
        request_for("", answer)  # A class that no model could write is refused now, not at midnight.
        super().__init__(name, self._ask)
        self.question, self.form, self.default = question, answer, default
        self.into: str | None = into or name
        self.answer: BaseModel | None = None
        """The latest answer."""

    def _ask(self, ctx: Any) -> Script:
        self.answer = None
        try:
            self.answer = yield from self._call(ctx.orchestrator.asker, ctx)
        except Failed as failure:
            if self.default is None:
                raise
            self.answer = self.default
            self.feedback_message = f"took the default: {failure}"
        if self.into is not None:
            ctx.blackboard[self.into] = self.answer

    def _call(self, asker: Asker, ctx: Any) -> Script[BaseModel]:
        if not asker.counsel.available:
            raise Impossible("I have no model to ask")
        if any(isinstance(node, Reflex) for node in ancestors(self)):
            raise Impossible("a reflex does not wait for the model")
        text = self.question(ctx) if callable(self.question) else self.question
        audience = confidant_of(asker.mind.tasks.primary) if self._serves_a_task() else EVERYONE
        found = yield from asker.recall(text, "", audience=audience)
        while asker.reflex:
            yield
        briefing = asker.brief_for_owner(found, audience=audience)
        request = request_for(text, self.form, briefing, character=asker.character)
        job = asker.conscious.job
        answer, _ = yield from asker.ask(request, job.cause if job and asker.conscious.in_hand() else None)
        if isinstance(answer, Failure):
            raise Failed(answer.reason)
        assert isinstance(answer, BaseModel)
        return answer

    def _serves_a_task(self) -> bool:
        return any(isinstance(node, Work) for node in ancestors(self))


@script
def ask(question: str, answer: type[A], *, default: A | None = None) -> Script[A]:
    """Ask from a script, as a child node. With no answer and no `default`, it raises `Failed`."""
    node: Ask = Ask(one_line(question, _NAME_LENGTH), question, answer, default=default)
    node.into = None
    yield from branch(node)
    assert isinstance(node.answer, answer)
    return node.answer
