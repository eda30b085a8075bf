"""An option's prose, as the parts of a task."""

import re
from itertools import takewhile
from typing import NamedTuple

from sapwood.agent import Agent
from sapwood.behaviours.conscious import Unclear
from sapwood.behaviours.conscious.orders.clauses import split
from sapwood.behaviours.conscious.orders.controls import take_controls
from sapwood.mind.experiences import one_line
from sapwood.spark.events import Option

LONGEST_STEP = 500
MOST_STUDIED = 10  # steps; a longer option is read as its turn comes, since a miss takes milliseconds

_BULLET = re.compile(r"^\s*(?:[-*•]|(?:step )?\d+[.):])\s+", re.IGNORECASE)
_JOINT = re.compile(r"(?:[,;.]| and| then| but)+ ", re.IGNORECASE)
_PRONOUN = re.compile(r"\b(?:it|them|these|those)\b", re.IGNORECASE)
_ALWAYS_DONE = re.compile(
    # The reflexes keep watch. As an order from a player this is a guard duty, which would never end.
    r"(?:stay|be|remain|keep) (?:on )?(?:alert|vigilant|watchful|careful|cautious|safe|aware|ready)\b"
    r"|keep an eye\b|(?:watch|look) out\b|watch (?:for|your)\b|monitor\b"
    # The link reports, and interrupted work goes on by itself.
    r"|report\b|(?:notify|alert|update) (?:me|airi)\b|let me know\b"
    r"|(?:await|(?:wait|stand by) for) (?:\w+ ){0,2}(?:instruction|order|command|guidance)"
    r"|(?:resume|continue|carry on|return to|(?:go|get) back to) (?:\w+ ){0,3}(?:task|work|plan|job)s?\b",
    re.IGNORECASE,
)
_ADVICE_UNLESS_AN_ORDER = re.compile(r"(?:avoid|never|do not|don.t|try not|resume)\b", re.IGNORECASE)


class Undertaking(NamedTuple):
    """What is to be done about an option."""

    parts: list[str]
    fallback: list[str]
    advice: list[str]  # the steps that ask for no deed
    unread: list[str]  # those that the label stands in for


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
        if self._agent.model:
            return True
        deeds, _ = self._sort(parts_of(option))
        firsts = deeds[:1] + tidy([option.label]) + tidy(option.fallback)[:1]
        return not deeds or any(self.is_control(part) or self._verbs(part) for part in firsts)

    def read(self, option: Option) -> Undertaking:
        parts, advice = self._sort(parts_of(option))
        # "Stop mining" before other steps asks for what the interruption does, not to drop every task.
        if parts and self.is_control(parts[0], "stop"):
            del parts[0]
        label, _ = self._sort(tidy([option.label]))
        parts, unread = self._with_label(parts, label[0]) if label else (parts, [])
        return Undertaking(parts, self._sort(tidy(option.fallback))[0], advice, unread)

    def _sort(self, steps: list[str]) -> tuple[list[str], list[str]]:
        """The deeds and the advice. A deed that speaks of "them" is joined to the one that says what."""
        deeds: list[str] = []
        advice: list[str] = []
        for step in steps:
            if _ALWAYS_DONE.match(step) or (_ADVICE_UNLESS_AN_ORDER.match(step) and not self._verbs(step)):
                said, rest = self._cut_before_order(step)
                advice.append(said)
                more_deeds, more_advice = self._sort([rest] if rest else [])
                deeds, advice = deeds + more_deeds, advice + more_advice
            elif deeds and len(steps) <= MOST_STUDIED and self._fits_after(deeds[-1], step):
                deeds[-1] = f"{deeds[-1].rstrip('.!')} then {step}"
            else:
                deeds.append(step)
        return deeds, advice

    def _cut_before_order(self, step: str) -> tuple[str, str]:
        """As in "stay alert and gather wood". In "do not run and hide", though, all is forbidden."""
        for joint in _JOINT.finditer(step):
            is_forbidden = joint[0] == " and " and step.casefold().startswith(("do", "never", "try"))
            if not is_forbidden and self._opens_like_an_order(step[joint.end() :]):
                return step[: joint.start()], step[joint.end() :]
        return step, ""

    def _opens_like_an_order(self, text: str) -> bool:
        return any(map(self._grammar.opens, split(text).clauses[:1]))

    def _fits_after(self, earlier: str, step: str) -> bool:
        both = f"{earlier.rstrip('.!')} then {step}"
        if not _PRONOUN.search(step) or len(both) > LONGEST_STEP:
            return False
        return len(self._verbs(both)) > len(self._verbs(earlier)) > 0

    def _with_label(self, parts: list[str], label: str) -> tuple[list[str], list[str]]:
        """With no model, a label that is an order takes the place of the steps that are none.

        It does not if a step before those has done what it asks, since they must then mean something more.
        Nor if the first of them may make sense by its turn, as "equip your sword" does once there is one.
        """
        if label in parts or (parts and self._agent.model) or len(parts) > MOST_STUDIED:
            return parts, []
        if not (meant := set(self._verbs(label))):
            return parts, []
        if not parts:
            return [label], []
        verbs = {part: self._verbs(part) for part in parts}
        before = list(takewhile(verbs.get, parts))
        if before == parts or any(meant.intersection(verbs[part]) for part in before):
            return parts, []
        if before and self._opens_like_an_order(parts[len(before)]):
            return parts, []
        after = [part for part in parts[len(before) :] if verbs[part] and meant.isdisjoint(verbs[part])]
        return [*before, label, *after], [part for part in parts if not verbs[part]]

    def _verbs(self, part: str) -> list[str]:
        """Those of the skills that a part orders; none if it is no direct order."""
        try:
            return [step.verb for step in self._grammar.parse(part, next(iter(self._agent.owners), None))]
        except Unclear:
            return []
