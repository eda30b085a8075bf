"""Minecraft as the mind and the model know it: percepts become experiences, and the senses become words."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sapwood.behaviours.conscious import Lesson, Setting, Step
from sapwood.behaviours.conscious.thinking.setting import Topic
from sapwood.behaviours.context import Context
from sapwood.behaviours.examples import EXAMPLES
from sapwood.behaviours.skills import Give
from sapwood.bridge import Entity, Inventory
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell
from sapwood.mind.privacy import EVERYONE
from sapwood.perception import Percept

EARSHOT = 32
MOST_ITEMS = 14
MOST_PLACES = 8
MOST_CHESTS = 2
RECENT_TICKS = 60 * TICKS_PER_SECOND

_KILLING_BLOW_SECONDS = 1
_WORDS_OF_OTHERS = ("chat", "system")  # A server's announcements can quote anyone.
_SMALL_CHANGE = ("movement", "pickup", "stare")
_FRIGHTS = {"threat": 0.15, "damage": 0.1, "low_health": 0.3}
_HARMLESS = ("obtain", "craft", "mine", "harvest", "give", "goto", "explore", "eat", "equip", "say")
_WORTH_A_REMARK = ("gift", "theft", "damage", "teabag")


class MinecraftSetting(Setting):
    """Add to `lessons` to teach the planner a skill of your own, and to `harmless` to let goals use it."""

    role = "a companion in Minecraft"

    def __init__(self, ctx: Context) -> None:
        self.lessons: list[Lesson] = list(EXAMPLES)
        self.harmless: set[str] = set(_HARMLESS)
        self._ctx = ctx

    def absorb(self, percept: Percept) -> None:
        """Feel a percept, and remember it if it is worth that."""
        mind, kind = self._ctx.mind, percept.kind
        if kind in _FRIGHTS:
            mind.emotion.stir("fear", _FRIGHTS[kind] * percept.salience)
        if kind in ("gift", "theft"):
            mind.experience(kind, percept.text, who=percept.who)
        elif kind == "damage" and percept.player:
            mind.experience("hit", f"{percept.who} hit me", who=percept.who)
        elif kind == "damage" and percept.who:
            mind.experience("danger", f"A {percept.who} attacked me")
        elif kind == "death" and not self._has_just_died(percept):
            blows = self._ctx.percepts.recent("damage", seconds=_KILLING_BLOW_SECONDS)
            killer = blows[-1] if blows and blows[-1].who else None
            text = f"{killer.who} killed me" if killer else "I died"
            mind.experience("death", text, who=killer.who if killer and killer.player else None)
        elif kind == "arrived" and percept.who and percept.who not in mind.relationships:
            mind.experience("walk", f"I met {percept.who}", who=percept.who)

    def weigh(self, percept: Percept) -> None:
        """Pass on a salient percept that no reflex has dealt with, if a player is there to hear a remark."""
        if percept.player and percept.who and percept.kind in _WORTH_A_REMARK:
            self._ctx.orchestrator.notice(percept.text, percept.who)

    def world(self, *, private: bool) -> list[str]:
        ctx = self._ctx
        lines = [f"{self.report('health')} It is {'night' if ctx.senses.night else 'day'}."]
        if private:
            lines += [self.report("position"), f"Inventory: {_listed(_carried(ctx.inventory), MOST_ITEMS)}"]
        near = self._near()
        if mobs := Counter(entity.name for entity in near if entity.kind in ("hostile", "neutral", "animal")):
            lines.append(f"Mobs near: {_listed(mobs, 6)}")
        if not private:
            return lines
        if players := [f"{e.label} at {_spot(feet_cell(e.position))}" for e in near if e.kind == "player"]:
            lines.append(f"Players near: {', '.join(players[:4])}")
        return lines + self.secrets(EVERYONE)

    def secrets(self, confidant: str) -> list[str]:
        mind, here, dimension = self._ctx.mind, self._ctx.me.position, self._ctx.senses.dimension
        places = [p.name for p in mind.places.values() if (p.region, p.confidant) == (dimension, confidant)]
        lines = [f"Named places: {', '.join(places[-MOST_PLACES:])}"] if places else []
        chests = [c for c in mind.containers.nearest(here, dimension) if c.confidant == confidant][
            :MOST_CHESTS
        ]
        return lines + [f"Chest at {_spot(chest.at)}: {_listed(chest.contents, 6)}" for chest in chests]

    def percepts(self) -> list[str]:
        ignored, since = _WORDS_OF_OTHERS + _SMALL_CHANGE, self._ctx.journal.tick - RECENT_TICKS
        sensed = [(each.tick, each.text) for each in self._ctx.percepts.recent() if each.kind not in ignored]
        reflexes = [e for e in self._ctx.journal if e.kind == "reflex" and e.tick >= since]
        done = [
            (e.tick, f"reflex {e.text}") for e in reflexes if e.detail and e.detail.get("state") != "started"
        ]
        return [text for _, text in sorted(sensed + done[-3:])]

    def present(self) -> list[str]:
        return [entity.label for entity in self._near() if entity.kind == "player" and entity.label]

    def report(self, topic: Topic) -> str:
        ctx = self._ctx
        if topic == "inventory":
            return f"I have {_listed(_carried(ctx.inventory))}."
        if topic == "position":
            return f"I am at {_spot(feet_cell(ctx.me.position))} in {ctx.senses.dimension.replace('_', ' ')}."
        return f"Health {ctx.me.health:.0f}/20, food {ctx.me.food}/20."

    def objection(self, step: Step) -> str | None:
        return step.objection(self._ctx)

    def excess(self, steps: Sequence[Step]) -> str | None:
        """Gifts to others than owners count as one gift."""
        is_owner = self._ctx.conscious.is_owner
        gifts = [step for step in steps if isinstance(step, Give) and not is_owner(step.player)]
        total = sum(gift.count for gift in gifts)
        return gifts[-1].model_copy(update={"count": total}).objection(self._ctx) if gifts else None

    def _has_just_died(self, death: Percept) -> bool:
        """One death may be reported twice."""
        return any(each.id < death.id for each in self._ctx.percepts.recent("death", seconds=1))

    def _near(self) -> list[Entity]:
        here = self._ctx.me.position
        near = (entity for entity in self._ctx.senses.entities if math.dist(here, entity.position) <= EARSHOT)
        return sorted(near, key=lambda entity: math.dist(here, entity.position))


def _carried(inventory: Inventory) -> Counter[str]:
    """An item's own name is left out, as any player may have written it."""
    counts = inventory.plain.copy()
    for stack in inventory.special:
        counts[f"{'enchanted' if stack.enchantments else 'named'} {stack.item}"] += stack.count
    return counts


def _listed(counts: Mapping[str, int], most: int | None = None) -> str:
    items = Counter(counts).most_common(most)
    rest = f" and {len(counts) - len(items)} other kinds" if len(counts) > len(items) else ""
    return ", ".join(f"{count} {name}" for name, count in items) + rest or "nothing"


def _spot(at: Iterable[int]) -> str:
    return " ".join(map(str, at))
