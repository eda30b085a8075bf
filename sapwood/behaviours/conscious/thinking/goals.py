"""The agent's own goals, as tasks of the lowest priority."""

import re

from sapwood.behaviours.conscious.conscious import Line
from sapwood.behaviours.conscious.orders.clauses import Unclear, split
from sapwood.behaviours.conscious.thinking.asker import Asker
from sapwood.behaviours.conscious.thinking.planning import Planning
from sapwood.mind import Goal
from sapwood.mind.privacy import CONFIDANT, may_hear
from sapwood.mind.tasks import State, Task, Urgency
from sapwood.trees import Script

TIME_ALLOWED = 24_000  # ticks

_LIST = re.compile(r"(?:(?:list|show|what are) )?(?:your )?goals")
_DROP = re.compile(r"(?:drop|forget|abandon) (?:all )?(?:(?:your|the) )?goals?(?: #?([0-9]{1,6}))?")


class OwnGoals:
    """Gives the open goals a task each, one at a time, when no other task is open."""

    def __init__(self, asker: Asker, think: Planning) -> None:
        self._asker = asker
        self._think = think
        self._goals = asker.mind.goals
        self._tasks = asker.mind.tasks
        self.due = True
        self._tasks.listeners.append(self._settle)
        self._goals.listeners.append(self._changed)
        asker.conscious.on_control.append(self._look_again)

    def run(self) -> Script:
        self.due = False
        if self._goals.open and not (self._tasks.open or self._tasks.paused):
            self._begin(self._goals.open[0])
            yield

    def obey(self, line: Line) -> bool:
        """Carry out an owner's "goals", "drop goal 2" or "drop goals". False for any other line."""
        try:
            words = " then ".join(" ".join(c.plain) for c in split(line.text, self._asker.mind.name).clauses)
        except Unclear:
            return False
        if _LIST.fullmatch(words):
            reply = " ".join(_listed(goal, line.confidant) for goal in self._goals.open)
        elif order := _DROP.fullmatch(words):
            chosen = [goal for goal in self._goals.open if order[1] is None or goal.id == int(order[1])]
            for goal in chosen:
                self._goals.abandon(goal, f"{line.sender} dropped it", line.cause)
            reply = " ".join(_dropped(goal, line.confidant) for goal in chosen)
            reply = reply or (f"I have no goal {order[1]}." if order[1] else "")
        else:
            return False
        self._asker.conscious.voice.say(reply or "I have no goals of my own.", line.reply_to, line.cause)
        return True

    def wind_on(self, task: Task) -> None:
        """Give a goal's task only what is left of the goal's time."""
        if (goal := self._goals.get(task.tags.get("goal", ""))) and goal.began is not None:
            task.ttl = TIME_ALLOWED - (self._asker.mind.memory.age - goal.began)

    def _begin(self, goal: Goal) -> None:
        mind, tags = self._asker.mind, {"goal": str(goal.id), CONFIDANT: goal.confidant}
        task = Task(goal.text, mind.name, Urgency.GOAL, quiet=True, ttl=TIME_ALLOWED, tags=tags)
        self.wind_on(task)
        self._goals.begin(goal, mind.memory.age)
        self._tasks.add(task)
        news = f'My own goal {goal.id}: {goal.text}. "drop goal {goal.id}" ends it.'
        self._asker.conscious.voice.say(news, goal.confidant or None)
        try:
            self._think.adopt(task, self._asker.conscious.repertoire.parse(goal.text))
        except Unclear:
            if not self._think.take(task):
                self._tasks.end(task, State.BLOCKED, "I have no model to plan it with")

    def _changed(self, goal: Goal) -> None:
        for task in list(self._tasks.open):
            if task.tags.get("goal") == str(goal.id):
                del task.tags["goal"]
                self._goals.charge(goal, task.steps[: task.position + bool(task.notes)])
                self._tasks.end(task, State.DROPPED, goal.reason)
        self._look_again()

    def _look_again(self, _: object = None) -> None:
        self.due = bool(self._goals.open)

    def _settle(self, task: Task) -> None:
        if task.open:
            return
        self._look_again()
        for goal in self._goals.open if "goal" in task.tags else ():
            # An owner who says stop wants the agent still, and not on to its next goal.
            if task.state is State.DROPPED or str(goal.id) == task.tags["goal"]:
                end = self._goals.complete if task.state is State.DONE else self._goals.abandon
                end(goal, task.reason, task.cause)


def _listed(goal: Goal, audience: str) -> str:
    if may_hear(audience, goal.confidant):
        return f"Goal {goal.id}: {goal.text} ({goal.insight})"
    return f"Goal {goal.id} is private."


def _dropped(goal: Goal, audience: str) -> str:
    return f"Dropped goal {goal.id}" + (f": {goal.text}." if may_hear(audience, goal.confidant) else ".")
