"""An agent for any game: one body, one mind and one tree, wired together."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from functools import partial
from os import PathLike
from typing import Any, Generic, Self, cast

from msgspec import Struct
from py_trees.behaviour import Behaviour
from typing_extensions import TypeVar

from sapwood.behaviours.conscious.conscious import Line
from sapwood.behaviours.conscious.context import CoreContext, GameBody
from sapwood.behaviours.conscious.plans.branches import Branches
from sapwood.behaviours.conscious.plans.learning import LearntOrders
from sapwood.behaviours.conscious.plans.prose import Prose
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.resuming import see_who_resumes
from sapwood.behaviours.conscious.plans.standing import StandingJobs
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.behaviours.conscious.plans.submissions import Submissions
from sapwood.behaviours.conscious.plans.work import Work
from sapwood.behaviours.conscious.reflex_log import ReflexLog
from sapwood.behaviours.conscious.thinking.orchestrator import Orchestrator
from sapwood.behaviours.conscious.thinking.setting import Setting
from sapwood.collector import uninterrupted
from sapwood.errors import SapwoodError
from sapwood.llm import LanguageModel
from sapwood.mind import Mind, Persona, Recollection
from sapwood.mind.enquiries import Enquiries
from sapwood.mind.tasks import Interrupt, Task, Urgency
from sapwood.mind.watchers import Watchers
from sapwood.trees import Executor, Priority, context_of, to_text

log = logging.getLogger(__name__)

X = TypeVar("X", bound=CoreContext[Any], default=CoreContext[Any])


class _Order(Struct, frozen=True):
    sender: str
    text: str


class Core(Generic[X]):
    """Call `tick` once a frame.

    `tree` is a root node or a function that makes one. Only `owners` can give orders, and `skills` are what
    can be ordered. `memory` is a file; without one, the agent forgets when it is closed. `context` makes what
    the nodes are given, and `setting` makes, from that, what describes the game to the model. An exception in
    a node is raised if the body is simulated and logged otherwise, unless `strict` says which.
    `ticks_per_second` turns ticks into game time, for stock timers, the dashboard and evaluation.
    """

    def __init__(
        self,
        body: GameBody[Any],
        *,
        tree: Behaviour | Callable[[], Behaviour],
        owners: Iterable[str] = (),
        model: LanguageModel | None = None,
        memory: str | PathLike[str] | None = None,
        persona: Persona | None = None,
        skills: Iterable[type[Step]] = (),
        context: Callable[[Any, Mind, Repertoire, Iterable[str]], X] | None = None,
        setting: Callable[[X], Setting] | None = None,
        strict: bool | None = None,
        ticks_per_second: float = 20,
    ) -> None:
        if isinstance(model, str):
            raise SapwoodError(f"A model's name is not enough; pass model=Model({model!r}).")
        root = tree() if callable(tree) else tree
        if not isinstance(root, Behaviour):
            raise SapwoodError(
                f"A tree is a node or a function that makes one, not a {type(root).__name__}; "
                "for a list of reflexes, pass default_tree(reflexes=[...])."
            )
        repertoire = Repertoire(skills)
        self.body = body
        self.model = model
        self.root = root
        self.mind = Mind(
            body.name, persona=persona, memory=memory, world=body.world_id, lockstep=body.simulated
        )
        self.journal = self.mind.journal
        self.context = cast(X, (context or CoreContext)(body, self.mind, repertoire, owners))
        self.conscious = self.context.conscious
        self.conscious.branches = Branches(root)
        self.setting = setting(self.context) if setting else Setting()
        self.orchestrator = Orchestrator(self.mind, self.conscious, self.setting, model)
        self.context.orchestrator = self.orchestrator
        self.standing = self.context.standing = StandingJobs(self.context)
        self.learnt = self.context.learnt = LearntOrders(self.context)
        self.standing.on_change.append(self._show_jobs)
        self.mind.tasks.listeners.append(partial(see_who_resumes, self.conscious))
        self.ticks_per_second = ticks_per_second
        strict = body.simulated if strict is None else strict
        self.executor = Executor(root, self.context, strict, ticks_per_second)
        self.reflex_log = self.context.reflex_log = ReflexLog(self.conscious, self.executor)
        self.last_tree = ""
        """The tree as text, as it stood when the agent was closed."""
        self.after_sensing: list[Callable[[], None]] = []
        self.after_tick: list[Callable[[], None]] = []
        self.on_close: list[Callable[[], None]] = []

        self.team: Any = None
        """The `Team` that it is in. That is for programs; nodes have `ctx.team`."""

        self._submissions = Submissions(self.conscious, self.mind.inbox)
        self._closed = False
        self._owners: list[str] | None = None
        self._just_ordered = False
        self._watchers = Watchers(self.mind.tasks)
        self._enquiries = Enquiries(self.mind.memory, self.mind.inbox)
        self.mind.inbox.on("order", _Order, self._take_order)
        if self.owners and not any(isinstance(node, Work) for node in root.iterate()):
            log.warning("The tree %r has no Work() node, so orders will be taken and never done.", root.name)

    @property
    def name(self) -> str:
        return self.body.name

    @property
    def owners(self) -> list[str]:
        return self.conscious.owners

    @property
    def tasks(self) -> list[Task]:
        """One for each request, oldest first."""
        return [*self.mind.tasks, *self._submissions.waiting]

    @property
    def reflex(self) -> str | None:
        """The name of the reflex that holds the body."""
        return self.conscious.reflex

    @property
    def reflexes(self) -> Priority[X]:
        """The tree's first `Priority`, in which to insert, move, remove and tune branches by name."""
        for node in self.root, *self.root.children:
            if isinstance(node, Priority):
                return node
        raise SapwoodError(f"The tree {self.root.name!r} has no Priority at its top to hold reflexes.")

    @property
    def online(self) -> bool:
        """Whether the body is in the game."""
        return True

    @property
    def thinking(self) -> bool:
        """Whether a real model call is in flight."""
        return self.mind.jobs.calling

    @property
    def busy(self) -> bool:
        """Whether it has an order to read, a task open, a model call in flight, or something left to say."""
        asked = self._just_ordered or self._submissions.waiting or self.mind.tasks.open
        return bool(asked) or self.thinking or self.conscious.voice.busy

    def order(self, text: str, sender: str | None = None) -> bool:
        """Hand over a line as if the first owner, or `sender`, had said it. False if too many are waiting.

        Any thread may call this.
        """
        if sender is None and not self.owners:
            raise SapwoodError("This agent has no owner, so it takes no orders; give it one.")
        posted = self.mind.inbox.post("order", _Order(sender or self.owners[0], text))
        self._just_ordered = True
        return posted

    def submit(
        self,
        what: str | Prose | Step | Sequence[Step],
        *,
        requester: str | None = None,
        priority: Urgency = Urgency.NORMAL,
        interrupt: Interrupt = Interrupt.QUEUE,
        quiet: bool = False,
        ttl: int | None = None,
        behalf: str = "",
        tags: Mapping[str, str] | None = None,
        cause: int | None = None,
        shared: bool = False,
        at_once: bool = False,
    ) -> Task:
        """Ask for work, in words or as skills, and return its task, which joins the queue on the next tick.

        "me" is `behalf`, or else the `requester`, by default the first owner. Words that are no direct order
        go to the model, and with no model the task ends blocked. A `quiet` one is not reported in chat.
        `tags` are saved with the task, and `cause` is the journal entry that led to it. A `shared` one is
        for the agent's whole team, if it has one.

        Any thread may call this, unless it is `at_once`. That task joins the queue now and is not recorded,
        so it is for code which runs on the tick, and runs again in a replay.
        """
        requester = requester or next(iter(self.owners), self.name)
        task = Task("", requester, priority, interrupt, quiet=quiet, ttl=ttl, trusted=True)
        task.behalf, task.tags, task.cause = behalf, dict(tags or {}), cause
        if shared:
            self.conscious.sharing.share(task)
        return self._submissions.submit(task, what, at_once)

    def cancel(self, task: Task, reason: str = "it was cancelled", *, at_once: bool = False) -> None:
        """Drop one task on the next tick, if it is still open. Threads and `at_once` are as for `submit`."""
        self._submissions.cancel(task, reason, at_once)

    def watching(self, task: Task, listener: Callable[[Task], object]) -> AbstractContextManager[None]:
        """Meanwhile, call `listener` on the tick with each change of a task's state, step or progress."""
        return self._watchers.watching(task, listener)

    def recall(self, cue: str) -> Future[Recollection]:
        """What a cue brings to mind, hearsay included, some ticks from now. Any thread may call this."""
        return self._enquiries.recall(cue)

    def tick(self) -> None:
        """Sense, think and act, once. This never waits."""
        if self._closed:
            raise SapwoodError(f"The agent {self.name} is closed; make a new one.")
        if context_of(self.root) is not self.context:
            raise SapwoodError(f"{self.name}'s tree was given to another agent; make a tree for each.")
        uninterrupted(self._tick)

    def _tick(self) -> None:
        context, self._just_ordered = self.context, False
        context.sense()
        for hook in self.after_sensing:
            hook()
        self.mind.tick(context.tick)
        self.act()
        if self.conscious.roll.names != self._owners:
            self._owners = list(self.owners)
            self.standing.dismiss()
            self.learnt.dismiss()
        if context.tick >= self.standing.due:
            self.standing.look_over()
        if context.team.members:
            context.team.tick()
        for hook in self.after_tick:
            hook()

    def act(self) -> None:
        """The part of a tick that follows sensing. A game overrides it to perceive first."""
        self.conscious.instants.tick(self.context, self.root)
        self.executor.tick()
        self.conscious.tick()

    def close(self) -> None:
        """Stop what is running and save the memory. The body stays in its world."""
        if self._closed:
            return
        self._closed, self.last_tree = True, to_text(self.root)
        try:
            for hook in reversed(self.on_close):
                hook()
            self.executor.shutdown()
        finally:
            self.mind.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _show_jobs(self) -> None:
        for node in [node for node in self.root.iterate() if isinstance(node, Work)]:
            node.show(self.standing.subtree())

    def _take_order(self, order: _Order) -> None:
        cause = self.journal.note("chat", f"{order.sender}: {order.text}")
        self.conscious.hear(Line(order.sender, order.text, cause=cause), only_listener=True)
