"""Steps such as following, which wait out an errand and then go on."""

from typing import TYPE_CHECKING

from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.mind.tasks import Interrupt, State, Task, Urgency

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious

STANDING = "standing"
"""The tag of a task that is a run of a standing job, whose number it holds."""
TEAM_CHORE = "team chore"
"""The tag of a task that is a run of a team-mate's standing job."""


def see_who_resumes(conscious: "Conscious", task: Task) -> None:
    """Told of each change in a task. One that has come to a last step which `resumes` is background work."""
    if not (task.open and task.planned) or is_a_job(task) or task.priority is Urgency.GOAL:
        return
    left = _left(conscious, task)
    if len(left) == 1 and left[0].resumes and not task.later:
        task.background = not any(_replaces(conscious, other, task) for other in conscious.tasks.open)
    else:
        task.background = False
    for earlier in [each for each in conscious.tasks.open if each.background and not is_a_job(each)]:
        if _replaces(conscious, task, earlier):
            earlier.background = False  # If it has the body, it now ends as any endless step does.
            if earlier is not conscious.tasks.primary or task.interrupt is Interrupt.FORCE:
                conscious.tasks.end(earlier, State.DROPPED, "another order took its place")


def is_a_job(task: Task) -> bool:
    return STANDING in task.tags or TEAM_CHORE in task.tags


def _replaces(conscious: "Conscious", task: Task, earlier: Task) -> bool:
    if task.id <= earlier.id or is_a_job(task) or task.priority is Urgency.GOAL:
        return False
    return any(step.settles() for step in _left(conscious, task))


def _left(conscious: "Conscious", task: Task) -> list[Step]:
    try:
        return conscious.steps(task)[task.position :]
    except Unclear:  # It is from an earlier run, and is about to be refused for the skill that it lacks.
        return []
