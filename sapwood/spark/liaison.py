"""The half of the link that runs on the tick. All that it hears comes through the inbox, so a run replays."""

from collections import deque

from sapwood.agent import Agent
from sapwood.behaviours.conscious import Prose
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.mind.experiences import one_line
from sapwood.mind.tasks import Interrupt, State, Task, Urgency
from sapwood.spark.choice import Judgement
from sapwood.spark.events import Command, ContextUpdate, Guidance, Option
from sapwood.spark.hints import Hints
from sapwood.spark.reports import ADVICE_TAG, COMMAND_TAG, UNREAD_TAG, Reports, Send
from sapwood.spark.steps import OptionReader, Undertaking, parts_of

DEFAULT_NAME = "minecraft-bot"
COMMAND, CONTEXT, CONNECTION = "airi.command", "airi.context", "airi.connection"

COMMANDS_PER_TICK = 4  # reading one can take a millisecond
MOST_UNREAD = 1024

_INTERRUPTS = {"force": Interrupt.FORCE, "soft": Interrupt.SOFT, False: Interrupt.QUEUE}
_REPLACES_TAG = "replaces"  # the command that a reroute ends once it has begun
_PURPOSE_TAG = "purpose"  # the option's label and rationale, for the planner


class Liaison:
    """Turns commands into tasks and contexts into hints. A replay needs one, with no `send`."""

    def __init__(self, agent: Agent, name: str = DEFAULT_NAME, send: Send = lambda *_: None) -> None:
        self.hints = Hints()
        self._agent = agent
        self._tasks = agent.mind.tasks
        self._reader = OptionReader(agent)
        self._reports = Reports(agent, name, send)
        self._unread: deque[tuple[str, Command]] = deque()
        inbox = agent.mind.inbox
        inbox.on(COMMAND, tuple[str, Command], lambda heard: self._receive(*heard))
        inbox.on(CONTEXT, tuple[str, ContextUpdate], lambda heard: self._learn(*heard))
        inbox.on(CONNECTION, bool, self._reports.connection_changed)
        agent.orchestrator.hints.extend([self._purposes, self.hints.lines])
        agent.after_tick.append(self._tick)
        agent.on_close.append(self._close)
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
        options = [option for option in guidance.options if parts_of(option)]
        if command.intent in ("pause", "resume"):
            state, note = self._control(command.intent, sender)
        elif command.intent == "context" or guidance.type == "memory-recall":
            self.hints.add(
                sender, ["; ".join(filter(None, [o.label, *o.steps, o.rationale])) for o in options]
            )
            state, note = State.DONE, "noted"
        elif not options:
            state, note = State.DROPPED, "it holds no option with a label or steps"
        else:
            judgement = Judgement(self._agent.context, guidance.persona or {})
            option = judgement.choose(options, self._reader.can_begin)
            first, *others = parts_of(option)
            if not others and self._reader.is_control(first):
                state, note = self._control(first, sender)
            elif command.intent == "proposal" and command.interrupt != "force" and judgement.balks_at(option):
                state, note = State.DROPPED, "too risky for me as things stand"
            else:
                undertaking = self._reader.read(option)
                self.hints.add(sender, undertaking.advice)
                if undertaking.parts:
                    self._begin(sender, command, option, undertaking, cause)
                    return
                state, note = self._heed(parts_of(option), sender)
        self._reports.answer(command.command_id, sender, state, note)

    def _control(self, words: str, sender: str) -> tuple[State, str]:
        task = self._agent.submit(words, requester=sender, quiet=True, shared=True, at_once=True)
        return task.state, task.reason

    def _heed(self, steps: list[str], sender: str) -> tuple[State, str]:
        """Answer steps that hold no deed, such as "stop" and "await orders", or "resume the work"."""
        if self._reader.is_control(steps[0], "stop"):
            return self._control("stop", sender)
        if self._tasks.paused and any(step.casefold().startswith(("resume", "continue")) for step in steps):
            return self._control("resume", sender)
        return State.DONE, "noted as advice; it asks for no deed"

    def _begin(
        self, sender: str, command: Command, option: Option, undertaking: Undertaking, cause: int
    ) -> None:
        title = one_line(option.label, 200) or one_line("; ".join(undertaking.parts), 200)
        priority, interrupt = Urgency[command.priority.upper()], _INTERRUPTS[command.interrupt]
        tags = {
            COMMAND_TAG: command.command_id,
            UNREAD_TAG: _listed(undertaking.unread),
            ADVICE_TAG: _listed(undertaking.advice),
            _PURPOSE_TAG: one_line(": ".join(filter(None, [option.label, option.rationale])), 300),
        }
        if command.intent == "reroute" and (old := self._rerouted(command)):
            priority = max(priority, old.priority)
            if old is self._tasks.primary:
                interrupt = Interrupt.SOFT if command.interrupt == "soft" else Interrupt.FORCE
                tags[_REPLACES_TAG] = old.tags[COMMAND_TAG]
            else:
                self._agent.cancel(old, f"rerouted to: {title}", at_once=True)
        self._agent.submit(
            Prose(undertaking.parts, title, undertaking.fallback),
            requester=sender,
            behalf=next(iter(self._agent.owners), ""),
            priority=priority,
            interrupt=interrupt,
            quiet=True,
            ttl=None if command.ttl_ms is None else round(command.ttl_ms / 1000 * TICKS_PER_SECOND),
            tags={key: value for key, value in tags.items() if value},
            cause=cause,
            shared=True,
            at_once=True,
        )

    def _purposes(self) -> list[str]:
        """What the steps that wait for the planner are for, in the order in which it takes them."""
        due = [task for task in self._tasks.open if not task.planned and _PURPOSE_TAG in task.tags]
        due.sort(key=lambda task: task.interrupt is not Interrupt.FORCE)
        return [f'"{one_line(task.request, 60)}" is for: {task.tags[_PURPOSE_TAG]}' for task in due[:2]]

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
        if task.state is State.WORKING and (old := self._task_for(task.tags.pop(_REPLACES_TAG, None))):
            self._agent.cancel(old, f"rerouted to: {task.text}", at_once=True)

    def _close(self) -> None:
        """The character must not be left waiting. The primary goes last, so that no other takes its turn."""
        for task in [*self._tasks.waiting, self._tasks.primary]:
            if task and COMMAND_TAG in task.tags:
                self._agent.cancel(task, "the bot has shut down", at_once=True)
        self._reports.sign_off()


def _listed(steps: list[str]) -> str:
    return one_line("; ".join(step.rstrip(".!") for step in steps), 200)
