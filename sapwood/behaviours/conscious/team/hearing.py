"""Which member takes a chat line. All of them hear it, and they settle that without a word."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from sapwood.behaviours.conscious.orders.addressing import is_for_another
from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.orders.listener import Line
from sapwood.behaviours.conscious.plans.consent import PATIENCE
from sapwood.behaviours.conscious.team.mates import Mates
from sapwood.mind.journal import Entry

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious
    from sapwood.behaviours.conscious.team.sharing import Sharing

_ASKING = "awaits an answer"
_LAG = 10  # ticks within which every member has heard the same line
_TO_ALL = re.compile(
    r"^\s*(?:hey )?@?(?:(?:team|everyone|everybody|bots|guys)[,:]?|(?:you )?all(?: of you)?[,:])\s+", re.I
)


class Hearing:
    """A line that names nobody is the team's. The lead takes it, unless another has asked a question."""

    def __init__(self, conscious: "Conscious", team: Mates, sharing: "Sharing") -> None:
        self._conscious, self._team, self._sharing = conscious, team, sharing
        self._asking_until = -math.inf
        self._last_was_its_own = False
        conscious.journal.listeners.append(self._overhear)
        team.before_sending.append(self._tell)

    def is_called(self, text: str, members: Iterable[str]) -> bool:
        """Whether a line opens or ends with this member's name."""
        names, vocabulary = [*members], self._conscious.repertoire.grammar.vocabulary
        calls_anyone = bool(names) and is_for_another(text, "", names, vocabulary)
        return calls_anyone and not is_for_another(text, self._team.name, names, vocabulary)

    def hear(self, line: Line, listen: Callable[[Line], None], *, only_listener: bool) -> None:
        team, now = self._team, self._conscious.journal.tick
        if line.sender in team.members and not only_listener:
            return
        line = replace(line, text=_TO_ALL.sub("", line.text))
        askers = list(team.pinned(_ASKING, bool))
        if line.whisper or self._names_anyone(line.text):
            is_its_own = True
        elif only_listener or team.name in (askers or team.present)[:1]:
            is_its_own = self._last_was_its_own and team.name in askers and not self._is_an_order(line.text)
        else:
            return
        if self._conscious.is_owner(line.sender):
            self._asking_until, self._last_was_its_own = min(self._asking_until, now + _LAG), is_its_own
        with self._sharing.for_all(not is_its_own):
            listen(line)

    def _names_anyone(self, text: str) -> bool:
        names = [*self._team.members, *self._conscious.roll.players]
        return is_for_another(text, "", names, self._conscious.repertoire.grammar.vocabulary)

    def _is_an_order(self, text: str) -> bool:
        try:
            return bool(self._conscious.repertoire.parse(text))
        except Unclear:
            return text.strip(" .!").casefold() in ("stop", "pause", "resume")

    def _overhear(self, entry: Entry) -> None:
        if entry.kind == "say" and "?" in entry.text:
            self._asking_until = entry.tick + PATIENCE

    def _tell(self) -> None:
        self._team.pin(_ASKING, self._conscious.journal.tick < self._asking_until or None)
