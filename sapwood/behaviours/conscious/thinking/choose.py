"""The node that has the model pick a branch."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from py_trees.behaviour import Behaviour
from pydantic import Field, create_model

from sapwood.behaviours.conscious.thinking.ask import Ask
from sapwood.errors import SapwoodError
from sapwood.trees import Run, Status, Subtree, halt, reason, reset
from sapwood.trees.composite import Fork
from sapwood.trees.node import FAILURE, INVALID, RUNNING, C, as_node


class Choose(Fork[C]):
    """Asks `question`, or `question(ctx)`, runs the option that the model names, and ends as that does.

    With no model, or no usable answer, it runs `default`. An interruption cancels a call in flight, but a
    choice that has been made stands until its branch has ended.
    """

    def __init__(
        self,
        name: str,
        question: str | Callable[[C], str],
        options: Mapping[str, Subtree[C]],
        *,
        default: str,
    ) -> None:
        if default not in options:
            raise SapwoodError(f"The default of {name!r} must be one of its options: {', '.join(options)}.")
        super().__init__(name)
        self.options: dict[str, Behaviour] = {label: as_node(node, name) for label, node in options.items()}
        self.choice: str | None = None
        """The label of the latest choice."""
        self._chosen: Behaviour | None = None
        labels: Any = Literal[tuple(options)]
        form = create_model("Choice", choice=(labels, Field(description="the option that suits best")))
        self._ask = Ask("ask the model", question, form, default=form(choice=default))
        self._ask.into = None
        self.add_children([self._ask, *self.options.values()])

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            if self._chosen is None:
                self.reset()
            self.status = RUNNING
            self.initialise()
        if self._chosen is None:
            self.current_child = self._ask
            if run.tick(self._ask) is RUNNING:
                return RUNNING
            answer: Any = self._ask.answer or self._ask.default
            self.choice, self._chosen = answer.choice, self.options[answer.choice]
        self.current_child = self._chosen
        status = run.tick(self._chosen)
        if status is FAILURE:
            self.feedback_message = reason(self._chosen)
        return status if status is RUNNING else self.finish(status)

    def release(self, status: Status) -> None:
        if self.current_child is not None and self.current_child.status is RUNNING:
            halt(self.current_child)
        if status is not INVALID:
            self._chosen = None

    def reset(self) -> None:
        """Ask again next time."""
        self._chosen, self.feedback_message = None, ""
        for child in self.children:
            reset(child)
