"""One run of a skill: who asked for it, its notes, and how far it has come."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from sapwood.mind.checkpoints import Progress
from sapwood.mind.tasks import Task
from sapwood.trees import Script, script

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.plans.step import Step


@dataclass(eq=False)
class Job:
    """What a skill knows of the work that it serves. `Do` makes one for each skill that it runs."""

    requester: str = ""
    notes: dict[str, Any] = field(default_factory=dict)
    """JSON that survives interruptions, retries and restarts. `run` starts from the top after each."""
    cause: int | None = None
    """The step's id in the journal."""
    result: str = ""
    """Set it to a line for the final report, such as "gave you 3 bread"."""
    finished: bool = False
    """Whether `run` has just returned."""
    _: KW_ONLY
    trusted: bool = False
    """Whether an owner or the program itself asked for it, which some skills insist on."""
    task: Task | None = None
    """The task that it serves; None in a branch of your own."""
    skill: "Step | None" = None
    ahead: Sequence["Step"] = ()
    """The skills that are yet to run, other than the steps of a task."""
    before: Sequence["Step"] = ()
    after: Sequence["Step"] = ()
    """The skills of the same plan, or the same sequence of a tree, on either side of this one."""
    inner: "Job | None" = None
    """The job of the skill that this one is calling."""
    shown: Progress = field(default_factory=Progress)
    """The furthest that it has come."""
    on_progress: Callable[[Progress], None] | None = None
    on_save: Callable[[], Script[bool]] | None = None
    call: Callable[["Step"], Script[str]] | None = None

    @script
    def save(self) -> Script[bool]:
        """Wait until `notes` are in the memory file, if there is one. False if the disk refused them."""
        return self.on_save is None or (yield from self.on_save())

    def progress(self, done: int = 0, total: int = 0, note: str = "") -> None:
        """Say how far the skill has come. A count that would go backwards is left as it was.

        Repeats are ignored, and a change also saves `notes`.
        """
        shown = self.shown
        if not total or done < shown.done or done * shown.total < shown.done * total:
            done, total = shown.done, shown.total
        if (progress := Progress(done, total, note)) != shown:
            self.shown = progress
            if self.on_progress is not None:
                self.on_progress(progress)
