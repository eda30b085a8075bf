"""Reflection: in a quiet moment, the model draws insights from memories, and goals from insights."""

from collections.abc import Callable, Sequence

from sapwood.behaviours.conscious.thinking.asker import Asker
from sapwood.llm.synthesiser import MOST_INSIGHTS, Reflection, reflect
from sapwood.mind import Failure, Goal, Insight, Recollection
from sapwood.mind.experiences import one_line
from sapwood.mind.privacy import EVERYONE, fit_for
from sapwood.trees import Script

REST = 6000  # ticks between reflections
LULL = 100  # ticks since someone last spoke to the agent


class Reflecting:
    """It gives way to any request, and one that is cut short or fails changes nothing.

    It takes in the whispers of one player at most, and all that it then concludes is for that player alone.
    """

    def __init__(self, asker: Asker, needed_elsewhere: Callable[[], bool]) -> None:
        self._asker = asker
        self._mind = asker.mind
        self._needed_elsewhere = needed_elsewhere
        self._not_before = 0

    @property
    def due(self) -> bool:
        if not (self._asker.counsel.available and self._mind.memory.ripe):
            return False
        busy = self._needed_elsewhere() or self._asker.reflex
        return self._mind.journal.tick >= self._not_before and not busy

    def postpone(self, ticks: int = LULL) -> None:
        self._not_before = max(self._not_before, self._mind.journal.tick + ticks)

    def run(self) -> Script:
        def wanted() -> bool:
            return not self._needed_elsewhere()

        reviewed = yield from self._asker.wait(self._mind.memory.review, wanted)
        if reviewed.memories:
            audience = next((memory.confidant for memory in reviewed.memories if memory.confidant), EVERYONE)
            reviewed = Recollection(
                fit_for(audience, reviewed.memories), fit_for(audience, reviewed.insights)
            )
            goals, harmless = fit_for(audience, self._mind.goals.open), self._asker.setting.harmless
            abilities = [kind.verb for kind in self._asker.conscious.repertoire if kind.verb in harmless]
            request = reflect(self._asker.character, reviewed, goals, abilities)
            reflection, entry = yield from self._asker.ask(request, None, wanted)
            if not isinstance(reflection, Failure):
                self._take_in(reflection, reviewed, goals, audience, entry)
        self.postpone(REST)

    def _take_in(
        self, reflection: Reflection, reviewed: Recollection, shown: Sequence[Goal], audience: str, cause: int
    ) -> None:
        goals = self._mind.goals
        conclusions = [each for each in reflection.insights[:MOST_INSIGHTS] if one_line(each.text)]
        insights = [
            Insight(
                one_line(each.text),
                tuple(reviewed.memories[n - 1] for n in sorted(set(each.evidence))),
                audience,
            )
            for each in conclusions
        ]
        self._mind.memory.conclude(reviewed, insights, cause)
        for revision in reflection.goals:
            meant = dict(enumerate(shown, 1)).get(revision.number)
            goal = goals.get(meant.id) if meant else None
            if goal is None or goal.state != "open":
                continue
            if one_line(revision.new_goal):
                goals.revise(goal, revision.new_goal, revision.reason, cause, audience)
            else:
                goals.abandon(goal, revision.reason or "it no longer seems worthwhile", cause)
        for conclusion, insight in zip(conclusions, insights, strict=True):
            goals.form(conclusion.goal, insight.text, cause, audience)
