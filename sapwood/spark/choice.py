"""Choosing among a command's options, by their risk, the persona and the state of the world."""

import re
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from sapwood.behaviours.actions.fight.duel import best_weapon
from sapwood.behaviours.context import Context
from sapwood.game.vitals import MAX_HEALTH
from sapwood.spark.events import Level, Option

_RISKS = {"none": 0.1, "low": 0.3, None: 0.4, "medium": 0.6, "high": 0.9}
_LEVELS = {"very-low": 0.0, "low": 0.25, "medium": 0.5, "high": 0.75, "very-high": 1.0}
_BOLD = ("brave", "courag", "bold", "daring", "aggress", "risk")  # how the names of such traits begin
_WARY = ("cauti", "careful", "fear", "timid", "pruden")

_PRUDENCE = 0.85  # so that an ordinary bot takes the safer of two near choices
_UNARMED = 0.6
_TOO_RISKY = 0.5  # beyond its appetite
_TRIGGERED = 0.3
_LOW = 8  # health or food


class Judgement:
    """`appetite` is the risk that the bot would like now, from 0 to 1."""

    def __init__(self, ctx: Context, persona: Mapping[str, Level]) -> None:
        traits = {name.casefold(): _LEVELS[level] for name, level in persona.items()}
        asked = [level for name, level in traits.items() if name.startswith(_BOLD)]
        asked += [1 - level for name, level in traits.items() if name.startswith(_WARY)]
        nerve = fmean(asked) if asked else ctx.mind.persona.bravery
        self.appetite = _PRUDENCE * nerve * ctx.me.health / MAX_HEALTH * (1 - ctx.mind.emotion["fear"] / 4)
        if ctx.percepts.threats and best_weapon(ctx.inventory) is None:
            self.appetite *= _UNARMED

        self._facts = [threat.entity.name.replace("_", " ") for threat in ctx.percepts.threats]
        self._facts += ["night"] * ctx.senses.night
        self._facts += ["low health", "low hp", "hurt"] * (ctx.me.health <= _LOW)
        self._facts += ["low food", "hungry"] * (ctx.me.food <= _LOW)

    def choose(self, options: Sequence[Option], can_begin: Callable[[Option], bool]) -> Option:
        """The one whose risk is nearest the appetite; of equals, the first.

        One that cannot be begun is passed over, but never for one that is too risky.
        """
        best, *others = sorted(options, key=self._distance)
        bearable = [best, *(option for option in others if not self.balks_at(option))]
        return next(filter(can_begin, bearable), best) if others else best

    def balks_at(self, option: Option) -> bool:
        return _RISKS[option.risk] - self.appetite > _TOO_RISKY

    def _distance(self, option: Option) -> float:
        triggered = any(map(self._holds, option.triggers or ()))
        return abs(_RISKS[option.risk] - self.appetite) - _TRIGGERED * triggered

    def _holds(self, trigger: str) -> bool:
        """Triggers have no grammar, so one counts only if it plainly names something that is so."""
        text = trigger.casefold()
        denied = re.search(r"\b(?:no|not|unless|without|before|after|gone|dead)\b", text)
        return not denied and any(fact in text for fact in self._facts)
