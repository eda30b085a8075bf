"""Which one a speaker means by "that zombie", "this chest" or "over there"."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from sapwood.behaviours.actions.containers import CONTAINERS, whole
from sapwood.behaviours.actions.pointing import SIGHT, viewpoint_of
from sapwood.behaviours.actions.which_chest import ChestStep
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.orders.phrasebook import Mending
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills import Attack, GoTo, Place, Use
from sapwood.behaviours.words import spoken, written
from sapwood.bridge import Entity
from sapwood.bridge.senses import MOB_KINDS
from sapwood.game import blocks, wiring
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.names import read_blocks, read_mob, split_count
from sapwood.game.spelling import UnknownName

_CLOSE = 24
_GLANCE = 20  # degrees off the line of sight
_NO_NOUN = ("one", "thing", "animal", "mob")
_VAGUE = re.compile(
    r"\b(?:(?:the|this|that) (?P<noun>\w+(?: \w+)??) (?:that |which )?i am "
    r"(?:facing|(?:looking|staring|pointing) at)|(?:this|that) (?:one|thing))\b"
)
_MONSTERS = ("mob", "monster", "enemy", "enemie", "hostile", "hostile mob", "threat", "everything")


class AttackThat(Attack):
    """Kill the very mob that was pointed at."""

    entity: int

    def _meant(self, ctx: Context, job: Job, killed: int) -> Entity:
        super()._meant(ctx, job, killed)
        if (mob := next((mob for mob in self._fair_game(ctx) if mob.id == self.entity), None)) is None:
            raise Impossible(
                f"the {spoken(self.mob)} that you meant is gone, or is not one that I may attack"
            )
        return mob


def pointed(ctx: Context, step: Step, words: Sequence[str], speaker: str) -> Step:
    """A step, made to work on what the speaker looks at if its words point."""
    if {"this", "that", "there"}.isdisjoint(words) or (player := ctx.senses.player(speaker)) is None:
        return step
    seen = viewpoint_of(ctx, player)
    if type(step) is Attack and step.count == 1:
        mob = seen.mob_in_view([each for each in ctx.senses.entities if each.name == step.mob], _GLANCE)
        return AttackThat(mob=step.mob, entity=mob.id) if mob else step
    if seen.block is None or getattr(step, "at", None) is not None:
        return step
    if isinstance(step, GoTo) and step.where.casefold() == "there":
        return GoTo(where=written(shift(seen.block, dy=1)))
    at = _block_meant(ctx, step, seen.block)
    return step.model_copy(update={"at": at}) if at else step


def nearest_called(ctx: Context, name: str) -> Pos | None:
    """Where the "furnace" or the "nearest cow" of "go to the ..." is, if one is close."""
    name, here = re.sub(r"(?i)^(nearest|closest) ", "", name), ctx.me.position
    with suppress(UnknownName):
        mob = read_mob(name)
        herd = [feet_cell(each.position) for each in ctx.senses.entities if each.name == mob]
        return min(herd, key=lambda at: math.dist(at, here), default=None)
    with suppress(UnknownName):
        return next(ctx.terrain.find(read_blocks(name), here, _CLOSE), None)
    return None


def gazed_at(ctx: Context, words: Sequence[str], speaker: str) -> Mending | None:
    """The "that chest" that "this one" or "the chest that I am looking at" comes to."""
    if not (found := _VAGUE.search(" ".join(words))) or (player := ctx.senses.player(speaker)) is None:
        return None
    if (noun := found["noun"]) and noun not in _NO_NOUN:
        return Mending(found[0], [f"that {noun}"])
    seen = viewpoint_of(ctx, player)
    reach = math.dist(seen.eye, seen.block) + 1 if seen.block else SIGHT
    mobs = [
        e for e in ctx.senses.entities if e.kind in MOB_KINDS and math.dist(e.position, seen.eye) <= reach
    ]
    if mob := seen.mob_in_view(mobs, _GLANCE):
        return Mending(found[0], [f"that {spoken(mob.name)}"])
    if seen.block is None:
        return None
    name = ctx.terrain.name(seen.block)
    noun = spoken(name) if name in CONTAINERS else "tree" if name.endswith(("_log", "_leaves")) else "block"
    return Mending(found[0], [f"that {noun}"])


def mobs_meant(ctx: Context, typed: str, speaker: str) -> Mending | None:
    """What "that mob" or "all the monsters" stands for, if the words are of that kind."""
    if ctx.senses.is_online(typed):
        return Mending(typed, [], "I take no order to attack a player.")
    if split_count(typed)[1].removesuffix("s") not in _MONSTERS:
        return None
    player = ctx.senses.player(speaker)
    here = player.position if player else ctx.me.position
    mobs = [each for each in ctx.senses.entities if each.kind in MOB_KINDS]
    near = sorted(
        (mob for mob in mobs if math.dist(mob.position, here) <= SIGHT),
        key=lambda mob: math.dist(mob.position, here),
    )
    hostile = [mob for mob in near if mob.kind == "hostile"]
    if typed.endswith(("s", "everything")):
        names = [f"all {spoken(name)}" for name in dict.fromkeys(mob.name for mob in hostile)]
    else:
        looked_at = viewpoint_of(ctx, player).mob_in_view(hostile or near, _GLANCE) if player else None
        names = [f"that {spoken(mob.name)}" for mob in ([looked_at] if looked_at else hostile[:1])]
    if names and (hostile or "that" in typed):
        return Mending(typed, names, "" if hostile else f"Do you mean {names[0]}?")
    return Mending(typed, [], "I see no monster. What should I attack?")


def _block_meant(ctx: Context, step: Step, block: Pos) -> Pos | None:
    name = ctx.terrain.name(block)
    if isinstance(step, ChestStep):
        return whole(ctx, block) if name in CONTAINERS else None
    if isinstance(step, Use):
        return wiring.foot_of(ctx.terrain, block) if name in read_blocks(step.block or "door") else None
    if isinstance(step, Place):
        return block if blocks.REPLACEABLE[ctx.terrain.state(*block)] else shift(block, dy=1)
    return None
