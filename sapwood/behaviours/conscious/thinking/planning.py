"""Planning: prose becomes steps, and a plan that fails is revised."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.plans.report import recite, sentence
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.thinking import honesty
from sapwood.behaviours.conscious.thinking.asides import Aside, Decline, Pause, Report, Resume, Stop
from sapwood.behaviours.conscious.thinking.asker import Asker, Talk
from sapwood.behaviours.conscious.thinking.decide import Decide, up_to_the_decision, with_its_decision
from sapwood.behaviours.conscious.thinking.prompter import Prompter
from sapwood.behaviours.conscious.thinking.reply_limit import ReplyLimit
from sapwood.behaviours.conscious.thinking.setting import Topic
from sapwood.llm.briefing import Briefing
from sapwood.llm.planner import Plan, Setback
from sapwood.mind import Experience, Failure, Goal
from sapwood.mind.experiences import one_line
from sapwood.mind.privacy import confidant_of, may_hear_of
from sapwood.mind.tasks import Interrupt, State, Task, Urgency
from sapwood.trees import Script

MOST_REVISIONS = 2
MOST_DECISIONS = 2
MOST_SMALL_TALK = 10  # answers in a row to one owner, with no task coming of them
LONGEST_REPLY = 600
EXCUSE_AFTER = 100  # ticks

# In a task's memo: how often its plan has stopped to decide, and whether it is doing so now.
_DECISIONS, _DECIDING = "decisions", "deciding"


@dataclass(frozen=True)
class _Due:
    """A task to plan. For a revision, the `rest` of its old plan and the `reason` that it failed."""

    task: Task
    request: str
    rest: Sequence[Step] = ()
    reason: str = ""

    @property
    def pending(self) -> bool:
        """False once the task has ended, been given steps, or been set to other words."""
        return self.task.open and not self.task.planned and self.task.request == self.request


class Planning:
    """Plans one task at a time, in the order that they came. One that is interrupted is planned afresh."""

    def __init__(self, asker: Asker) -> None:
        self.due: deque[_Due] = deque()
        self._asker = asker
        self._conscious = asker.conscious
        self._tasks = asker.mind.tasks
        self._reply_limit = ReplyLimit()
        self._prompters: dict[tuple[object, ...], Prompter] = {}
        self._conscious.repertoire.admit(Decide)
        if asker.counsel.available:  # The first prompt builds tables, which would take over a tick.
            self.prompter().request("", Briefing(), Setback())

    @property
    def asked(self) -> bool:
        """Whether someone is waiting for a plan."""
        return any(due.pending and due.task.priority is not Urgency.GOAL for due in self.due)

    def take(self, task: Task) -> bool:
        """Plan `task.request`. False if there is no model."""
        if self._asker.counsel.available:
            self._queue(_Due(task, task.request))
        return self._asker.counsel.available

    def rescue(self, task: Task, reason: str) -> bool:
        """Take back a plan of the model's that has failed. A direct order meant what it said, and is left."""
        if not (task.planned and task.tags.get("planned") == task.request and self._asker.counsel.available):
            return False
        if isinstance(self._conscious.steps(task)[task.position], Decide):
            return False
        if task.revisions - task.memo.get(_DECISIONS, 0) >= MOST_REVISIONS:
            return False
        task.revisions += 1
        if task.notes and (goal := self._goal_of(task)):  # The step may be partly done.
            self._asker.mind.goals.charge(goal, [task.steps[task.position]])
        self._queue(_Due(task, task.request, self._conscious.steps(task)[task.position :], reason))
        self._conscious.assign(task, [])
        return True

    def reconsider(self, task: Task) -> None:
        """Plan the rest of a task from what its steps so far have found."""
        if not self._asker.counsel.available:
            raise Impossible("I have no model to decide with")
        if task.memo.get(_DECISIONS, 0) >= MOST_DECISIONS:
            raise Impossible(f"I have looked {MOST_DECISIONS + 1} times, and still cannot tell")
        task.revisions += 1
        task.memo |= {_DECISIONS: task.memo.get(_DECISIONS, 0) + 1, _DECIDING: True}
        self._queue(_Due(task, task.request))
        self._conscious.assign(task, [])

    def prompter(self, *, for_goal: bool = False) -> Prompter:
        """For the skills and lessons as they now are. A goal's plan can name only the harmless ones."""
        setting = self._asker.setting
        kinds = tuple(k for k in self._conscious.repertoire if not for_goal or k.verb in setting.harmless)
        kinds += (Decide,) * (not for_goal)
        key = (*kinds, len(setting.lessons))
        if key not in self._prompters:
            self._prompters[key] = Prompter(self._asker.character, kinds, setting.lessons, setting.usual)
        return self._prompters[key]

    def run(self) -> Script:
        due = self.due[0]
        task = due.task

        def wanted() -> bool:
            return due.pending and not (task.priority is Urgency.GOAL and self.asked)

        if not wanted():
            self.due.popleft()
            if due.pending:  # A goal, which gives way.
                self.due.append(due)
            return
        audience = confidant_of(task)
        found = yield from self._asker.recall(task.request, task.requester, wanted, audience=audience)
        yield from self._wait_for_the_body(task)
        if not wanted():
            return
        done = [str(step) for step in self._conscious.steps(task)[: task.position]]
        findings = (task.results or ["nothing"]) if _DECIDING in task.memo else []
        setback = Setback(done, f"{due.rest[0]}: {due.reason}" if due.rest else "", findings)
        briefing = self._asker.brief_for_owner(found, task.requester, audience, task)
        prompter = self.prompter(for_goal=task.priority is Urgency.GOAL)
        request = prompter.request(task.request, briefing, setback, self._asker.setting.pointing(task))
        plan, task.cause = yield from self._asker.ask(request, task.cause, wanted)
        self.due.popleft()
        if due.rest:
            self._revise(due, plan)
        elif task.memo.pop(_DECIDING, False):
            self._decide(task, plan)
        elif not task.physical:
            self._answer(task, plan, found.memories)
        else:
            self._continue(task, plan)

    def adopt(self, task: Task, steps: Sequence[Step]) -> None:
        """Make these the rest of the task's plan, unless they serve a goal and go beyond its limits."""
        if task.priority is Urgency.GOAL and (objection := self._objection(task, steps)):
            return self._tasks.end(task, State.BLOCKED, objection)
        task.tags["planned"] = task.request
        return self._conscious.assign(task, steps)

    def _objection(self, task: Task, steps: Sequence[Step]) -> str | None:
        setting, repertoire, goal = self._asker.setting, self._conscious.repertoire, self._goal_of(task)
        for step in steps:
            harmless = step.verb in setting.harmless
            if objection := setting.objection(step) if harmless else f"I do not {step} unasked":
                return objection
        try:
            earlier = [repertoire.load(data) for data in goal.taken] if goal else []
        except Unclear:
            return "I cannot tell what I have already done for it"
        return setting.excess([*earlier, *self._conscious.steps(task)[: task.position], *steps])

    def _goal_of(self, task: Task) -> Goal | None:
        return self._asker.mind.goals.get(task.tags.get("goal", ""))

    def _queue(self, due: _Due) -> None:
        if due.task.interrupt is Interrupt.FORCE and self.due:
            self.due.insert(1, due)  # The first is in hand.
        else:
            self.due.append(due)

    def _wait_for_the_body(self, task: Task) -> Script:
        waited = 0
        while task.open and (reflex := self._asker.reflex):
            waited += 1
            if waited == EXCUSE_AFTER and not task.physical:
                self._say(task, f"I'm busy ({reflex}), and will think about that next.")
            yield

    def _answer(self, task: Task, plan: Plan | Failure, memories: Iterable[Experience]) -> None:
        """Deal with the plan for an owner's line, which may be a request, a question or small talk."""
        self._note(task, f"{task.requester}: {task.text}")
        if deeds := self._first_deeds(task, plan):
            self._reply_limit.reset(task.requester)
        else:
            task.quiet = not self._reply_limit.allows(
                task.requester, self._tasks.journal.tick, MOST_SMALL_TALK
            )
        if isinstance(plan, Failure):
            return self._tasks.end(task, State.BLOCKED, plan.reason)
        say = one_line(plan.say, LONGEST_REPLY)
        if plan.steps == [Stop()] and honesty.refuses(say):  # It has mistaken `stop` for `decline`.
            return self._tasks.end(task, State.BLOCKED, say)
        facts = [self._aside(step, task) for step in plan.steps if isinstance(step, Aside)]
        facts = list(
            dict.fromkeys(filter(None, facts or (self._report(t, task) for t in honesty.topics(say))))
        )
        if deeds:
            self.adopt(task, deeds)
            opening = facts or [sentence(each) for each in honesty.beside_a_plan(say)]
            turn = "Plan" if self._tasks.primary is task else "Queued"
            return self._say(task, " ".join([*opening, f"{turn}: {recite(deeds)}."]))
        untrue = bool(_acts(plan)) or honesty.promises(say) or honesty.claims_a_deed(say, memories)
        if not facts and (untrue or any(isinstance(step, Decline) for step in plan.steps)):
            return self._tasks.end(
                task, State.BLOCKED, "I know no steps for that" if untrue or not say else say
            )
        self._say(task, " ".join(facts) or say)
        return self._tasks.end(task, State.DONE, "answered")

    def _continue(self, task: Task, plan: Plan | Failure) -> None:
        """Deal with the plan for prose that came as a task, in which some parts may be mere advice."""
        if isinstance(plan, Failure):
            self._conscious.fail(task, plan.reason)
        elif deeds := self._first_deeds(task, plan):
            self.adopt(task, deeds)
        elif any(isinstance(step, Decline) for step in plan.steps) or not (task.later or task.position):
            self._conscious.fail(task, "I know no steps for that")
        elif task.later:
            self._conscious.pursue(task, task.later)
        else:
            self._tasks.end(task, State.DONE, "; ".join(task.results) or "every step is done")

    def _decide(self, task: Task, plan: Plan | Failure) -> None:
        """Deal with the plan that follows a look. With no steps, the look has shown that none is needed."""
        if isinstance(plan, Failure):
            return self._conscious.fail(task, plan.reason)
        if deeds := up_to_the_decision(self._still_to_do(task, plan)):
            found = sentence("; ".join(task.results)) if task.results else ""
            task.results = []  # They are told now, and may no longer be so at the end.
            self.adopt(task, deeds)
            return self._say(task, f"{found[:1].upper()}{found[1:]} Plan: {recite(deeds)}.".strip())
        if any(isinstance(step, Decide | Decline) for step in plan.steps) or honesty.promises(plan.say):
            return self._conscious.fail(
                task, "; ".join([*task.results, "I cannot tell what to do about that"])
            )
        return self._conscious.pursue(task, task.later)

    def _first_deeds(self, task: Task, plan: Plan | Failure) -> list[Step]:
        deeds = up_to_the_decision(_deeds(task, plan))
        return with_its_decision(task.request, deeds, self._asker.setting.looks)

    def _still_to_do(self, task: Task, plan: Plan | Failure) -> list[Step]:
        """Models often write the whole plan out again."""
        deeds, finished = _deeds(task, plan), self._conscious.steps(task)[: task.position]
        return deeds[len(finished) :] if deeds[: len(finished)] == finished else deeds

    def _revise(self, due: _Due, plan: Plan | Failure) -> None:
        task = due.task
        deeds = up_to_the_decision(self._still_to_do(task, plan))
        if deeds and deeds[0] != due.rest[0]:
            self.adopt(task, deeds)
            self._say(
                task,
                f"I couldn't {recite(due.rest[:1])}: {sentence(due.reason)} New plan: {recite(deeds)}.",
            )
        else:
            del task.tags["planned"]
            self._conscious.assign(task, due.rest)
            self._conscious.fail(task, due.reason)

    def _aside(self, step: Aside, task: Task) -> str:
        if isinstance(step, Report):
            return self._report(step.about, task)
        if isinstance(step, Stop):
            return self._conscious.control("stop", task.requester, before=task)
        return self._conscious.control(step.verb, task.requester) if isinstance(step, Pause | Resume) else ""

    def _report(self, topic: Topic, task: Task) -> str:
        audience = confidant_of(task)
        if topic == "progress" or (topic == "position" and not may_hear_of(audience, self._tasks.primary)):
            return self._conscious.status(audience)
        return self._asker.setting.report(topic)

    def _say(self, task: Task, text: str) -> None:
        if text and not task.quiet:
            self._conscious.voice.say(text, confidant_of(task) or None, task.cause)
            self._note(task, f"You: {text}")

    def _note(self, task: Task, line: str) -> None:
        self._asker.owners_talk.append(Talk(task.requester, line, confidant_of(task)))


def _acts(plan: Plan | Failure) -> list[Step]:
    return [] if isinstance(plan, Failure) else [step for step in plan.steps if not isinstance(step, Aside)]


def _deeds(task: Task, plan: Plan | Failure) -> list[Step]:
    """The steps for the body, but for one that would speak a promise which nobody dictated."""

    def is_a_promise(step: Step) -> bool:
        words = str([*step][-1][1]) if step.verbatim and step.silent else ""
        return honesty.promises(words) and words.casefold().strip(".!") not in task.request.casefold()

    return [step for step in _acts(plan) if not is_a_promise(step)]
