"""Minecraft as the mind and the model know it: percepts become experiences, and the senses become words."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from heapq import nsmallest

from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Impossible, Job, Lesson, Setting, Step
from sapwood.behaviours.conscious.thinking.setting import Topic
from sapwood.behaviours.context import Context
from sapwood.behaviours.examples import EXAMPLES
from sapwood.behaviours.skills import Give
from sapwood.behaviours.surroundings import (
    BlocksAround,
    bearing,
    carried,
    clock,
    drops,
    gaze,
    gear,
    line,
    listed,
    looked_at,
    mobs,
)
from sapwood.behaviours.words import spoken, written
from sapwood.bridge import Entity
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell
from sapwood.mind.privacy import EVERYONE, confidant_of, fit_for
from sapwood.mind.tasks import Task
from sapwood.perception import Percept

EARSHOT = 32
MOST_ITEMS = 14
MOST_PLACES = 6
MOST_CHESTS = 3
RECENT_TICKS = 60 * TICKS_PER_SECOND

_CHESTS_SUMMED = 64
_POINTS = re.compile(r"\b(?:this|that|these|those|there|looking|facing|staring|pointing)\b", re.IGNORECASE)
_KILLING_BLOW_SECONDS = 1
_WORDS_OF_OTHERS = ("chat", "system")  # A server's announcements can quote anyone.
_SMALL_CHANGE = ("movement", "pickup", "stare")
_FRIGHTS = {"threat": 0.15, "damage": 0.1, "low_health": 0.3}
_HARMLESS = ("obtain", "craft", "mine", "harvest", "give", "goto", "explore", "eat", "equip", "say")
_WORTH_A_REMARK = ("gift", "theft", "damage", "teabag")


class MinecraftSetting(Setting):
    """Add to `lessons` to teach the planner a skill of your own, and to `harmless` to let goals use it."""

    role = "a companion in Minecraft"
    usual = ("obtain", "give", "bring", "goto", "come", "follow", "attack")
    looks = ("look_in", "take_stock")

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

    def look(self) -> list[str]:
        """The world now and what each owner near is looking at, as a model is told them."""
        owners = filter(self._ctx.conscious.is_owner, self.present())
        return [*self.world(private=True), *(line for name in owners for line in self.regarding(name, None))]

    def world(self, *, private: bool) -> list[str]:
        ctx, near, here = self._ctx, self._near(), self._ctx.me.position
        daylight = "night" if ctx.senses.night else "day"
        state = f"{self.report('health')} It is {daylight}, {clock(ctx.senses.time)}."
        if not private:
            kinds = Counter(entity.name for entity in near if entity.kind in ("hostile", "neutral", "animal"))
            return [state, *[f"Mobs near: {listed(kinds, 6)}"] * bool(kinds)]
        players = [f"{e.label} at {written(feet_cell(e.position))}" for e in near if e.kind == "player"]
        around = BlocksAround(ctx)
        return [
            state,
            self.report("position"),
            f"Inventory: {listed(carried(ctx.inventory), MOST_ITEMS)}",
            *gear(ctx.inventory),
            *line("Players near", players[:4]),
            *mobs(here, near),
            *self.secrets(EVERYONE),
            *around.unopened(),
            *drops(here, near),
            *around.notable(),
            *line("Biome", filter(None, [ctx.senses.biome])),
            *around.ground(),
        ]

    def secrets(self, confidant: str) -> list[str]:
        mind, here, dimension = self._ctx.mind, self._ctx.me.position, self._ctx.senses.dimension
        places = [p for p in mind.places.values() if (p.region, p.confidant) == (dimension, confidant)]
        places = [place for place in places if len(place.at) == len(here)]
        places = nsmallest(MOST_PLACES, places, key=lambda place: math.dist(place.at, here))
        chests = [c for c in mind.containers.nearest(here, dimension) if c.confidant == confidant]
        return [
            *line("Named places", (f"{place.name} ({bearing(here, place.at)})" for place in places)),
            *(f"Chest at {_spot(chest.at)}: {listed(chest.contents, 6)}" for chest in chests[:MOST_CHESTS]),
        ]

    def regarding(self, speaker: str, task: Task | None) -> list[str]:
        ctx, lines = self._ctx, []
        if ctx.senses.player(speaker):
            with suppress(Impossible):  # It was asked in another dimension.
                lines.append(gaze(ctx, speaker, viewpoint(ctx, Job(speaker, task=task))))
        if task is not None:
            chests = ctx.mind.containers.nearest(ctx.me.position, ctx.senses.dimension)[:_CHESTS_SUMMED]
            stored: Counter[str] = Counter()
            for chest in fit_for(confidant_of(task), chests):
                stored.update(chest.contents)
            for title, counts in ("You carry", ctx.inventory.counts), ("The chests last held", stored):
                named = {
                    item: n for item, n in counts.items() if item.rpartition("_")[2] in task.request.lower()
                }
                lines += [f"{title}, among the rest: {listed(named, 4)}"] * (bool(named) and len(counts) > 6)
        return lines

    def pointing(self, task: Task) -> str:
        ctx, speaker = self._ctx, task.behalf or task.requester
        if _POINTS.search(task.request) and ctx.senses.player(speaker):
            with suppress(Impossible):
                return looked_at(ctx, viewpoint(ctx, Job(speaker, task=task)))
        return ""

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
            return f"I have {listed(carried(ctx.inventory))}."
        if topic == "position":
            return f"I am at {_spot(feet_cell(ctx.me.position))} in {spoken(ctx.senses.dimension)}."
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


def _spot(at: Iterable[int]) -> str:
    return " ".join(map(str, at))
