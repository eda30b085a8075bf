"""Planning: prose becomes steps, and a plan that fails is revised."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sapwood.behaviours.conscious import honesty
from sapwood.behaviours.conscious.asides import Aside, Decline, Pause, Report, Resume, Stop
from sapwood.behaviours.conscious.deliberation import Deliberation
from sapwood.behaviours.conscious.patience import Patience
from sapwood.behaviours.conscious.prompter import Prompter
from sapwood.behaviours.conscious.report import recite, sentence
from sapwood.behaviours.conscious.setting import Topic
from sapwood.behaviours.conscious.step import Step
from sapwood.llm.briefing import Briefing
from sapwood.llm.planner import Plan, Setback
from sapwood.mind import Experience, Failure
from sapwood.mind.experiences import one_line
from sapwood.mind.tasks import Interrupt, State, Task, Urgency
from sapwood.trees import Script

MOST_REVISIONS = 2
MOST_SMALL_TALK = 10  # answers in a row to one owner, with no task coming of them
LONGEST_REPLY = 600
EXCUSE_AFTER = 100  # ticks


@dataclass(frozen=True)
class _Matter:
    """A task to plan. For a revision, the `rest` of its old plan and the `reason` that it failed."""

    task: Task
    request: str
    rest: Sequence[Step] = ()
    reason: str = ""

    @property
    def pending(self) -> bool:
        """False once the task has ended, been given steps, or been set to other words."""
        return self.task.open and not self.task.planned and self.task.request == self.request


class Think:
    """Plans one task at a time, in the order that they came. One that is interrupted is planned afresh."""

    def __init__(self, deliberation: Deliberation) -> None:
        self.due: deque[_Matter] = deque()
        self._with = deliberation
        self._conscious = deliberation.conscious
        self._tasks = deliberation.mind.tasks
        self._patience = Patience()
        self._prompters: dict[tuple[object, ...], Prompter] = {}
        if deliberation.counsel.available:  # The first prompt builds tables, which would take over a tick.
            self.prompter().request("", Briefing(), Setback())

    @property
    def asked(self) -> bool:
        """Whether someone is waiting for a plan."""
        return any(matter.pending and matter.task.priority is not Urgency.GOAL for matter in self.due)

    def take(self, task: Task) -> bool:
        """Plan `task.request`. False if there is no model."""
        if self._with.counsel.available:
            self._queue(_Matter(task, task.request))
        return self._with.counsel.available

    def rescue(self, task: Task, reason: str) -> bool:
        """Take back a plan of the model's that has failed. A direct order meant what it said, and is left."""
        if not (task.planned and task.tags.get("planned") == task.request and self._with.counsel.available):
            return False
        if task.revisions >= MOST_REVISIONS:
            return False
        task.revisions += 1
        self._queue(_Matter(task, task.request, self._conscious.steps(task)[task.position :], reason))
        self._conscious.assign(task, [])
        return True

    def prompter(self, *, for_goal: bool = False) -> Prompter:
        """For the skills and lessons as they now are. A goal's plan can name only the harmless ones."""
        setting = self._with.setting
        kinds = tuple(k for k in self._conscious.repertoire if not for_goal or k.verb in setting.harmless)
        key = (*kinds, len(setting.lessons))
        if key not in self._prompters:
            self._prompters[key] = Prompter(self._with.character, kinds, setting.lessons)
        return self._prompters[key]

    def run(self) -> Script:
        matter = self.due[0]
        task = matter.task

        def wanted() -> bool:
            return matter.pending and not (task.priority is Urgency.GOAL and self.asked)

        if not wanted():
            self.due.popleft()
            if matter.pending:  # A goal, which gives way.
                self.due.append(matter)
            return
        found = yield from self._with.recall(task.request, task.requester, wanted)
        yield from self._wait_for_the_body(task)
        if not wanted():
            return
        done = [str(step) for step in self._conscious.steps(task)[: task.position]]
        setback = Setback(done, f"{matter.rest[0]}: {matter.reason}" if matter.rest else "")
        briefing = self._with.brief_for_owner(found, task.requester)
        request = self.prompter(for_goal=task.priority is Urgency.GOAL).request(
            task.request, briefing, setback
        )
        plan, task.cause = yield from self._with.ask(request, task.cause, wanted)
        self.due.popleft()
        if matter.rest:
            self._revise(matter, plan)
        elif not task.physical:
            self._answer(task, plan, found.memories)
        else:
            self._continue(task, plan)

    def adopt(self, task: Task, steps: Sequence[Step]) -> None:
        """Make these the rest of the task's plan, unless they serve a goal and one of them is not allowed."""
        if task.priority is Urgency.GOAL:
            setting = self._with.setting
            for step in steps:
                objection = (
                    setting.objection(step) if step.verb in setting.harmless else f"I do not {step} unasked"
                )
                if objection:
                    return self._tasks.end(task, State.BLOCKED, objection)
        task.tags["planned"] = task.request
        return self._conscious.assign(task, steps)

    def _queue(self, matter: _Matter) -> None:
        if matter.task.interrupt is Interrupt.FORCE and self.due:
            self.due.insert(1, matter)  # The first is in hand.
        else:
            self.due.append(matter)

    def _wait_for_the_body(self, task: Task) -> Script:
        waited = 0
        while task.open and (reflex := self._with.setting.reflex):
            waited += 1
            if waited == EXCUSE_AFTER and not task.physical:
                self._say(task, f"I'm busy ({reflex}), and will think about that next.")
            yield

    def _answer(self, task: Task, plan: Plan | Failure, memories: Iterable[Experience]) -> None:
        """Deal with the plan for an owner's line, which may be a request, a question or small talk."""
        self._with.owners_talk.append(f"{task.requester}: {task.text}")
        if deeds := _deeds(plan):
            self._patience.reset(task.requester)
        else:
            task.quiet = not self._patience.allows(task.requester, self._tasks.journal.tick, MOST_SMALL_TALK)
        if isinstance(plan, Failure):
            return self._tasks.end(task, State.BLOCKED, plan.reason)
        say = one_line(plan.say, LONGEST_REPLY)
        facts = [self._aside(step, task) for step in plan.steps if isinstance(step, Aside)]
        facts = list(dict.fromkeys(filter(None, facts or map(self._report, honesty.topics(say)))))
        if deeds:
            self.adopt(task, deeds)
            opening = facts or [sentence(say)] * bool(say and not honesty.claims_a_deed(say))
            turn = "Plan" if self._tasks.primary is task else "Queued"
            return self._say(task, " ".join([*opening, f"{turn}: {recite(deeds)}."]))
        untrue = honesty.promises(say) or honesty.claims_a_deed(say, memories)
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
        elif deeds := _deeds(plan):
            self.adopt(task, deeds)
        elif any(isinstance(step, Decline) for step in plan.steps) or not (task.later or task.position):
            self._conscious.fail(task, "I know no steps for that")
        elif task.later:
            self._conscious.pursue(task, task.later)
        else:
            self._tasks.end(task, State.DONE, "; ".join(task.results) or "every step is done")

    def _revise(self, matter: _Matter, plan: Plan | Failure) -> None:
        task, deeds = matter.task, _deeds(plan)
        finished = self._conscious.steps(task)[: task.position]
        if deeds[: len(finished)] == finished:  # Models often write the whole plan out again.
            deeds = deeds[len(finished) :]
        if deeds and deeds[0] != matter.rest[0]:
            self.adopt(task, deeds)
            self._say(
                task,
                f"I couldn't {recite(matter.rest[:1])}: {sentence(matter.reason)} New plan: {recite(deeds)}.",
            )
        else:
            del task.tags["planned"]
            self._conscious.assign(task, matter.rest)
            self._conscious.fail(task, matter.reason)

    def _aside(self, step: Aside, task: Task) -> str:
        if isinstance(step, Report):
            return self._report(step.about)
        if isinstance(step, Stop):
            return self._conscious.control("stop", task.requester, before=task)
        return self._conscious.control(step.verb, task.requester) if isinstance(step, Pause | Resume) else ""

    def _report(self, topic: Topic) -> str:
        return self._conscious.status() if topic == "progress" else self._with.setting.report(topic)

    def _say(self, task: Task, text: str) -> None:
        if text and not task.quiet:
            self._conscious.voice.say(text, task.reply_to, task.cause)
            self._with.owners_talk.append(f"You: {text}")


def _deeds(plan: Plan | Failure) -> list[Step]:
    return [] if isinstance(plan, Failure) else [step for step in plan.steps if not isinstance(step, Aside)]
