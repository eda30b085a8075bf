"""Everything that the bot tells the character: progress, alarms, reminders, outcomes and its status."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from sapwood.agent import Agent
from sapwood.behaviours.conscious.plans.prose import SETBACK_TAG
from sapwood.behaviours.conscious.plans.report import outcome
from sapwood.game.geometry import TICKS_PER_SECOND as SECOND
from sapwood.game.geometry import feet_cell
from sapwood.mind.experiences import one_line
from sapwood.mind.privacy import confidant_of
from sapwood.mind.tasks import State, Task
from sapwood.perception import Percept
from sapwood.spark.addressing import STAGE
from sapwood.spark.bus import FOREVER
from sapwood.spark.events import ContextUpdate, Emit, Event, Notify
from sapwood.spark.notices import Notices
from sapwood.trees import Reflex, Status

Send = Callable[[Event, float, Sequence[str]], object]
"""Takes the arguments of `Bus.send`."""

COMMAND_TAG = "airi"
ADVICE_TAG = "advice"  # the steps that asked for no deed
UNREAD_TAG = "unread"  # the steps that a command's label stood in for
STATUS_LANE = "minecraft:status"
PANEL_LANE = "minecraft:panel"  # AIRI's Minecraft panel shows the latest context of any lane but the status

PROGRESS_EVERY = 2 * SECOND
STATUS_EVERY = 5 * SECOND
LONGEST_NOTE = 600

_SCRATCH_ABOVE = 12  # health at which a fall or a cactus is not worth an alarm
_NEWS_SECONDS = 60  # for which a notify outlasts a lost connection
_MOST_COMMANDERS = 8


class Reports:
    def __init__(self, agent: Agent, name: str, send: Send) -> None:
        self._agent = agent
        self._ctx = agent.context
        self._name = name
        self._send = send
        self._commanders: deque[str] = deque(maxlen=_MOST_COMMANDERS)
        self._alarms = Notices(partial(self._notify, "alarm", "immediate"), 5 * SECOND, repeat=60 * SECOND)
        self._reminders = Notices(partial(self._notify, "reminder", "soon"), 30 * SECOND, repeat=300 * SECOND)
        self._outcomes = Notices(partial(self._notify, "ping", "soon"), 10 * SECOND)
        self._latest: deque[str] = deque(maxlen=3)
        self._told: dict[Task, tuple[State, str]] = {}
        self._fallen_back: set[Task] = set()
        self._progressed: Task | None = None
        self._next_progress = self._next_status = 0
        self._status = ""
        self._connected = False
        agent.mind.tasks.listeners.append(self._task_changed)
        agent.mind.tasks.progress_listeners.append(self._task_progressed)
        agent.executor.on_reflex(self._reflex_changed)

    def tick(self) -> None:
        now = self._ctx.senses.tick
        for percept in self._ctx.percepts.new:
            self._perceive(percept, now)
        for notices in (self._alarms, self._reminders, self._outcomes):
            if notices.waiting:
                notices.flush(now)
        if self._progressed is not None and now >= self._next_progress:
            task, self._progressed, self._next_progress = self._progressed, None, now + PROGRESS_EVERY
            if task.state is State.WORKING:
                self._task_changed(task)
        if now >= self._next_status and self._connected:
            self._next_status = now + STATUS_EVERY
            self._tell_status()

    def connection_changed(self, connected: bool) -> None:
        """The bus stores nothing, so whoever has just arrived is told how things stand."""
        if connected != self._connected:
            self._agent.journal.note("airi", "connected" if connected else "disconnected")
        self._connected = connected
        if connected:
            self._status, self._next_status = "", 0
            self._told.clear()
            for task in self._agent.mind.tasks.open:
                self._task_changed(task)

    def answer(self, command_id: str, sender: str, state: State, note: str) -> None:
        """Report a command that ends at once, without becoming a task."""
        self._emit(command_id, sender, State.QUEUED, "received")
        self._emit(command_id, sender, state, note)
        if state is not State.DONE:
            self._outcomes.add(f"a command was {state}: {note}", self._ctx.senses.tick)

    def sign_off(self) -> None:
        """The character keeps a context for ever, so the last one must not say that work goes on."""
        self._outcomes.send_now()
        self._publish(f"{self._name} has shut down, and takes no commands.{self._lately()}", _NEWS_SECONDS)

    def _remark(self, task: Task, note: str) -> None:
        self._emit(task.tags[COMMAND_TAG], task.requester, task.state, note)

    def _task_changed(self, task: Task) -> None:
        if COMMAND_TAG not in task.tags:
            return
        if not task.open:
            self._told.pop(task, None)
            self._fallen_back.discard(task)
            self._conclude(task)
            return
        if SETBACK_TAG in task.tags and task not in self._fallen_back:
            self._fallen_back.add(task)
            self._remark(task, f"{task.tags[SETBACK_TAG]}; falling back on the alternative")
        # Its plan is set just after it is added, so a queued command says only why it waits.
        note = self._doing(task) if task.state is State.WORKING else task.reason or task.text
        if self._told.get(task) != (task.state, note):
            self._told[task] = task.state, note
            self._remark(task, note)

    def _task_progressed(self, task: Task) -> None:
        self._progressed = task

    def _reflex_changed(self, reflex: Reflex, status: Status) -> None:
        self._progressed = self._agent.mind.tasks.primary

    def _doing(self, task: Task) -> str:
        steps = self._agent.conscious.steps(task)
        finished = f"Finished: {steps[task.position - 1]}. " if task.position else ""
        now = f"Now: {steps[task.position]}" if task.planned else "Planning"
        progress = f" ({task.progress})" if str(task.progress) else ""
        reflex = f" Held up by the reflex {self._agent.reflex}." if self._agent.reflex else ""
        return f"{finished}{now}{progress}.{reflex}"

    def _conclude(self, task: Task) -> None:
        """The character ignores emits, so it also gets the outcome as a notify and as context."""
        told = outcome(task, self._agent.conscious.steps(task)) or task.reason
        if ADVICE_TAG in task.tags and task.state is State.DONE:
            told += f" Taken as advice: {task.tags[ADVICE_TAG]}."
        if UNREAD_TAG in task.tags and task.started:
            told += f" I went by the label, as I could not read: {task.tags[UNREAD_TAG]}."
        if SETBACK_TAG in task.tags:
            told += f" I fell back on the alternative ({task.tags[SETBACK_TAG]})."
        self._emit(task.tags[COMMAND_TAG], task.requester, task.state, told)
        summary = one_line(f'"{task.text}" ended {task.state}. {told}', LONGEST_NOTE)
        self._outcomes.add(summary.rstrip("."), self._ctx.senses.tick)
        if task.started:
            self._latest.append(summary)
            text = f"{self._name}: {summary} {self._agent.awareness.report('inventory')}"
            update = ContextUpdate(text=text, lane="game", destinations=self._audience())
            self._send(update, FOREVER, [task.requester])

    def _emit(self, command_id: str, sender: str, state: State, note: str) -> None:
        if sender not in self._commanders:
            self._commanders.append(sender)
        note = one_line(note, LONGEST_NOTE)
        emit = Emit(event_id=command_id, state=state, note=note, destinations=[*STAGE, sender])
        self._send(emit, FOREVER if emit.final else 0, [sender])

    def _perceive(self, percept: Percept, now: int) -> None:
        match percept.kind:
            case "threat":
                self._alarms.add(percept.text, now, percept.who)
            case "damage" if percept.who or self._ctx.me.health <= _SCRATCH_ABOVE:
                self._alarms.add(percept.text, now, f"hurt by {percept.who}")
            case "low_health" | "death":
                self._alarms.add(percept.text, now, percept.kind)
            case "low_food":
                self._reminders.add(percept.text, now, percept.kind)

    def _notify(
        self, kind: Literal["alarm", "ping", "reminder"], urgency: Literal["immediate", "soon"], headline: str
    ) -> None:
        self._agent.journal.note("airi", f"{kind}: {headline}")
        notify = Notify(
            kind=kind,
            urgency=urgency,
            lane="game",
            headline=headline,
            note=f"{self._condition()} {self._how_to_direct()}",
            payload=self._facts(),
            destinations=self._audience(),
        )
        self._send(notify, FOREVER if kind == "ping" else _NEWS_SECONDS, self._audience())

    def _tell_status(self) -> None:
        status = f"{self._condition()}{self._lately()}"
        if status != self._status:
            self._status = status
            self._publish(status, 0, self._how_to_direct())

    def _publish(self, status: str, keep: float, advice: str = "") -> None:
        """The second update replaces the first in the character's context, but not on its panel."""
        panel = ContextUpdate(
            context_id=PANEL_LANE,
            lane=PANEL_LANE,
            strategy="replace-self",
            text=status,
            destinations=[*STAGE],
        )
        whole = ContextUpdate(
            context_id=STATUS_LANE,
            lane=STATUS_LANE,
            strategy="replace-self",
            text=f"{status} {advice}".strip(),
            content=self._facts(),
        )
        for update in panel, whole:
            self._send(update, keep, ())

    def _lately(self) -> str:
        """In AIRI the status replaces the summaries as well, so it repeats the latest."""
        return f" Lately: {' '.join(self._latest)}" if self._latest else ""

    def _condition(self) -> str:
        return f"{self._agent.conscious.status()} {self._agent.awareness.report('inventory')}"

    def _how_to_direct(self) -> str:
        """This goes in the text, since AIRI shows its model no hints."""
        orders = self._agent.conscious.repertoire.help()
        return (
            f'Commands reach this bot at the destination "{self._name}". Word each step as one of: {orders}.'
        )

    def _audience(self) -> list[str]:
        return [*STAGE, *self._commanders]

    def _facts(self) -> dict[str, Any]:
        ctx, task = self._ctx, self._agent.mind.tasks.primary
        worn = ctx.inventory.equipment
        return {
            "module": self._name,
            "health": round(ctx.me.health, 1),
            "food": ctx.me.food,
            "location": dict(
                zip("xyz", feet_cell(ctx.me.position), strict=True), dimension=ctx.senses.dimension
            ),
            "gear": {slot: stack.item for slot in worn.__struct_fields__ if (stack := getattr(worn, slot))},
            "inventory": dict(ctx.inventory.counts),
            "threats": [
                {"name": threat.entity.name, "distance": round(threat.distance, 1)}
                for threat in ctx.percepts.threats
            ],
            "task": ("a private errand" if confidant_of(task) else task.text) if task else None,
            "reflex": self._agent.reflex,
        }
