"""The half of the link that runs on the tick. All that it hears comes through the inbox, so a run replays."""

import re
from collections import deque

import msgspec

from sapwood.agent import Agent
from sapwood.behaviours.conscious.orders.controls import take_controls
from sapwood.behaviours.conscious.orders.reading import Unclear, split
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.mind.experiences import one_line
from sapwood.mind.tasks import Interrupt, State, Task, Urgency
from sapwood.spark.choice import Judgement
from sapwood.spark.events import Command, ContextUpdate, Guidance, Option
from sapwood.spark.hints import Hints
from sapwood.spark.reports import COMMAND_TAG, SETBACK_TAG, Reports, Send

DEFAULT_NAME = "minecraft-bot"
COMMAND, CONTEXT, CONNECTION = "airi.command", "airi.context", "airi.connection"

COMMANDS_PER_TICK = 4  # reading one can take a millisecond
MOST_UNREAD = 1024
LONGEST_STEP = 500

_INTERRUPTS = {"force": Interrupt.FORCE, "soft": Interrupt.SOFT, False: Interrupt.QUEUE}
_BULLET = re.compile(r"^\s*(?:[-*•]|(?:step )?\d+[.):])\s+", re.IGNORECASE)


class Liaison:
    """Turns commands into tasks and contexts into hints. A replay needs one, with no `send`."""

    def __init__(self, agent: Agent, name: str = DEFAULT_NAME, send: Send = lambda *_: None) -> None:
        self.hints = Hints()
        self._agent = agent
        self._conscious = agent.conscious
        self._tasks = agent.mind.tasks
        self._reports = Reports(agent, name, send)
        self._unread: deque[tuple[str, Command]] = deque()
        inbox = agent.mind.inbox
        inbox.on(COMMAND, tuple[str, Command], lambda heard: self._receive(*heard))
        inbox.on(CONTEXT, tuple[str, ContextUpdate], lambda heard: self._learn(*heard))
        inbox.on(CONNECTION, bool, self._reports.connection_changed)
        agent.orchestrator.hints.append(self.hints.lines)
        agent.after_tick.append(self._tick)
        agent.on_close.append(self._close)
        self._conscious.rescuers.append(self._fall_back)
        self._tasks.listeners.append(self._complete_reroute)
        self._allowance = COMMANDS_PER_TICK

    def _receive(self, sender: str, command: Command) -> None:
        if len(self._unread) >= MOST_UNREAD:
            self._reports.answer(command.command_id, sender, State.DROPPED, "too many commands came at once")
        else:
            self._unread.append((sender, command))
            self._read()

    def _tick(self) -> None:
        self._allowance = COMMANDS_PER_TICK
        if self._unread:
            self._read()
        self._reports.tick()

    def _read(self) -> None:
        while self._unread and self._allowance:
            self._allowance -= 1
            self._take(*self._unread.popleft())

    def _learn(self, sender: str, update: ContextUpdate) -> None:
        self.hints.take(sender, update)
        self._agent.journal.note("airi", f"context: {one_line(update.text, 200)}")

    def _take(self, sender: str, command: Command) -> None:
        if self._task_for(command.command_id):  # it was restored from an earlier run
            return
        cause = self._agent.journal.note(
            "airi", f"{command.intent} from {sender}", command=command.command_id
        )
        for update in command.contexts or ():
            self.hints.take(sender, update)
        guidance = command.guidance or Guidance()
        options = [option for option in guidance.options if _parts(option)]
        if command.intent in ("pause", "resume"):
            state, note = State.DONE, self._conscious.control(command.intent, sender)
        elif command.intent == "context" or guidance.type == "memory-recall":
            self.hints.add(
                sender, ["; ".join(filter(None, [o.label, *o.steps, o.rationale])) for o in options]
            )
            state, note = State.DONE, "noted"
        elif not options:
            state, note = State.DROPPED, "it holds no option with a label or steps"
        else:
            judgement = Judgement(self._agent.context, guidance.persona or {})
            option = judgement.choose(options, self._can_begin)
            parts = _parts(option)
            if len(parts) == 1 and (word := _control(parts[0])):
                state, note = State.DONE, self._conscious.control(word, sender)
            elif command.intent == "proposal" and command.interrupt != "force" and judgement.balks_at(option):
                state, note = State.DROPPED, "too risky for me as things stand"
            else:
                self._begin(sender, command, option, cause)
                return
        self._reports.answer(command.command_id, sender, state, note)

    def _begin(self, sender: str, command: Command, option: Option, cause: int) -> None:
        parts = _parts(option)
        task = Task(
            one_line(option.label, 200) or one_line("; ".join(parts), 200),
            sender,
            Urgency[command.priority.upper()],
            _INTERRUPTS[command.interrupt],
            behalf=next(iter(self._agent.owners), ""),
            quiet=True,
            ttl=None if command.ttl_ms is None else round(command.ttl_ms / 1000 * TICKS_PER_SECOND),
            cause=cause,
            tags={COMMAND_TAG: command.command_id},
        )
        if fallback := _prose(option.fallback):
            task.tags["fallback"] = msgspec.json.encode(fallback).decode()
        if command.intent == "reroute" and (old := self._rerouted(command)):
            task.priority = max(task.priority, old.priority)
            if old is self._tasks.primary:
                task.interrupt = Interrupt.SOFT if command.interrupt == "soft" else Interrupt.FORCE
                task.tags["replaces"] = old.tags[COMMAND_TAG]
            else:
                self._tasks.end(old, State.DROPPED, f"rerouted to: {task.text}")
        if self._tasks.add(task).open:
            # "Stop mining" before other steps asks for what the interruption does, not to drop every task.
            self._conscious.pursue(task, parts[1:] if _control(parts[0]) == "stop" else parts)

    def _can_begin(self, option: Option) -> bool:
        return any(map(self._readable, _parts(option)[:1] + _prose(option.fallback)[:1]))

    def _readable(self, part: str) -> bool:
        try:
            return bool(self._agent.model or _control(part) or self._conscious.repertoire.parse(part))
        except Unclear:
            return False

    def _task_for(self, command_id: str | None) -> Task | None:
        tasks = (task for task in self._tasks.open if task.tags.get(COMMAND_TAG, "") == command_id)
        return next(tasks, None)

    def _rerouted(self, command: Command) -> Task | None:
        """The command that a reroute names, or else the character's one in hand or next in turn."""
        named = self._task_for(command.parent_event_id or None) or self._task_for(command.event_id or None)
        turns = (self._tasks.primary, *self._tasks.waiting)
        return named or next((task for task in turns if task and COMMAND_TAG in task.tags), None)

    def _complete_reroute(self, task: Task) -> None:
        """The old route is given up only once the new one has begun, in case it cannot be planned."""
        if task.state is State.WORKING and (old := self._task_for(task.tags.pop("replaces", None))):
            self._tasks.end(old, State.DROPPED, f"rerouted to: {task.text}")

    def _fall_back(self, task: Task, reason: str) -> bool:
        if "fallback" not in task.tags:
            return False
        parts = msgspec.json.decode(task.tags.pop("fallback"), type=list[str])
        task.tags[SETBACK_TAG] = reason.rstrip(".")
        self._reports.remark(task, f"{task.tags[SETBACK_TAG]}; falling back on: {'; '.join(parts)}")
        self._conscious.pursue(task, parts)
        return True

    def _close(self) -> None:
        """The character must not be left waiting. The primary goes last, so that no other takes its turn."""
        for task in [*self._tasks.waiting, self._tasks.primary]:
            if task and COMMAND_TAG in task.tags:
                self._tasks.end(task, State.DROPPED, "the bot has shut down")


def _prose(steps: list[str]) -> list[str]:
    return [part for step in steps if (part := one_line(_BULLET.sub("", step), LONGEST_STEP))]


def _parts(option: Option) -> list[str]:
    return _prose(option.steps) or _prose([option.label])


def _control(part: str) -> str | None:
    """The control that a step consists of, such as "stop"."""
    controls, rest = take_controls(split(part).clauses)
    return controls[0] if controls and not rest else None
