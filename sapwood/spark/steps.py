"""An option's prose, as the parts of a task."""

import re
from itertools import takewhile

from sapwood.agent import Agent
from sapwood.behaviours.conscious import Unclear
from sapwood.behaviours.conscious.orders.controls import take_controls
from sapwood.behaviours.conscious.orders.reading import split
from sapwood.mind.experiences import one_line
from sapwood.spark.events import Option

LONGEST_STEP = 500

_BULLET = re.compile(r"^\s*(?:[-*•]|(?:step )?\d+[.):])\s+", re.IGNORECASE)


def tidy(steps: list[str]) -> list[str]:
    return [part for step in steps if (part := one_line(_BULLET.sub("", step), LONGEST_STEP))]


def parts_of(option: Option) -> list[str]:
    return tidy(option.steps) or tidy([option.label])


class OptionReader:
    """Tells what an agent can make of an option before it is given one."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._grammar = agent.conscious.repertoire.grammar

    def is_control(self, part: str, word: str | None = None) -> bool:
        """Whether a step is no more than a control, such as "stop"; or than the one named."""
        controls, rest = take_controls(split(part).clauses, self._grammar.claims)
        return bool(controls) and not rest and word in (None, controls[0])

    def can_begin(self, option: Option) -> bool:
        firsts = parts_of(option)[:1] + tidy([option.label]) + tidy(option.fallback)[:1]
        return bool(self._agent.model) or any(self.is_control(part) or self._verbs(part) for part in firsts)

    def read(self, option: Option) -> tuple[list[str], list[str]]:
        """The parts to carry out, and the steps that the label stands in for.

        With no model, a label that is an order takes the place of the steps that are none. It does not
        if a step before those has done what it asks, since they must then mean something more.
        """
        parts = parts_of(option)
        # "Stop mining" before other steps asks for what the interruption does, not to drop every task.
        if len(parts) > 1 and self.is_control(parts[0], "stop"):
            del parts[0]
        label = one_line(option.label, LONGEST_STEP)
        if self._agent.model or self.is_control(parts[0]) or not (meant := self._verbs(label)):
            return parts, []
        verbs = {part: self._verbs(part) for part in parts}
        before = list(takewhile(verbs.get, parts))
        if before == parts or any(meant & verbs[part] for part in before):
            return parts, []
        after = [part for part in parts[len(before) :] if verbs[part] and not meant & verbs[part]]
        return [*before, label, *after], [part for part in parts if not verbs[part]]

    def _verbs(self, part: str) -> set[str]:
        """Those of the skills that a part orders; none if it is no direct order."""
        try:
            return {step.verb for step in self._grammar.parse(part, next(iter(self._agent.owners), None))}
        except Unclear:
            return set()
