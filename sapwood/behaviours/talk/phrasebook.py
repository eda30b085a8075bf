"""Minecraft's side of reading a line, which may look at what is carried and at where the speaker looks."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from sapwood.behaviours.actions.drops import NEARBY
from sapwood.behaviours.actions.inventory import held, stock
from sapwood.behaviours.actions.transfers import ALL, SOME
from sapwood.behaviours.conscious import Step
from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.conscious.orders.phrasebook import Mending, Phrasebook, Situation
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills import (
    Bring,
    Build,
    Craft,
    Deposit,
    Drop,
    Eat,
    Equip,
    Face,
    Give,
    GoTo,
    Light,
    LookIn,
    Mine,
    Obtain,
    Open,
    PickUp,
    Place,
    Smelt,
    Stay,
    Unequip,
    Walk,
    Withdraw,
)
from sapwood.behaviours.skills.fields import coordinates
from sapwood.behaviours.talk.answers import Tell
from sapwood.behaviours.talk.meanings import mend_name
from sapwood.behaviours.talk.pointed import AttackThat, gazed_at, mobs_meant, nearest_called, pointed
from sapwood.behaviours.talk.portions import portion
from sapwood.behaviours.talk.questions import read_question
from sapwood.behaviours.talk.wordings import REFUSALS, SYNONYMS, WORDINGS
from sapwood.behaviours.words import spoken, written
from sapwood.game.blocks import BLOCKS
from sapwood.game.drops import block_drops, expected
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.names import read_blocks, says_a_number
from sapwood.game.spelling import UnknownName

_A_FEW = 4
_FROM_WHAT_IS_HELD = (Give, Drop, Deposit, Equip, Place, Eat, Unequip)
_ALWAYS_KNOWN = ("me", "surface", "outside")
_REFUSALS = {word: why for words, why in REFUSALS.items() for word in words.split("|")}


class MinecraftPhrasebook(Phrasebook):
    guesses = ("bring {}", "attack {}", "goto {}")
    kinds = (Tell, AttackThat)

    def __init__(self, ctx: Context) -> None:
        self.wordings: dict[str, str] = dict(WORDINGS)
        self.synonyms: dict[str, str] = dict(SYNONYMS)
        self._ctx = ctx

    def question(self, words: Sequence[str], situation: Situation) -> Step | None:
        return read_question(words, self._ctx if situation.speaker else None, situation.speaker or "")

    def spell_out(self, words: Sequence[str], situation: Situation) -> Mending | None:
        mending = portion(words, stock(self._ctx) if situation.speaker else {})
        if mending and situation.speaker is None:
            return Mending(mending.typed, [], f'"{mending.typed}" depends on the moment; name the items.')
        return mending or (gazed_at(self._ctx, words, situation.speaker) if situation.speaker else None)

    def mend(self, kind: type[Step], error: Exception, situation: Situation) -> Mending | None:
        if not isinstance(error, UnknownName) or error.kind not in ("item", "block", "mob"):
            return None
        if (
            error.kind == "mob"
            and situation.speaker
            and (mobs := mobs_meant(self._ctx, error.typed, situation.speaker))
        ):
            return mobs
        is_ore = error.typed in ("ore", "ores") and issubclass(kind, (Smelt, *_FROM_WHAT_IS_HELD))
        if situation.speaker and (is_ore or (error.typed == "everything" and issubclass(kind, Smelt))):
            ores = [f"all {spoken(item)}" for item in self._ctx.inventory.counts if _is_ore(item)]
            return Mending(error.typed, ores, "" if ores else "I have no ore.")
        if issubclass(kind, Drop) and error.typed == "everything" and situation.speaker:
            things = [f"all {spoken(item)}" for item in self._ctx.inventory.counts if item in ITEMS]
            return Mending(error.typed, things, "" if things else "I have nothing.")
        return mend_name(error, self._at_hand(kind, situation), raw=issubclass(kind, Smelt))

    def refine(self, step: Step, words: Sequence[str], situation: Situation) -> Step:
        if situation.speaker is None:
            return step
        if isinstance(step, Place) and words[-1] == "torches":
            return Light(at="here")
        if isinstance(step, Obtain) and self._lies_about(step.item, words):
            return PickUp(item=step.item)
        if isinstance(step, GoTo) and not situation.before and self.doubts(step, situation):
            at = nearest_called(self._ctx, step.where)
            step = GoTo(where=written(at)) if at else step
        if isinstance(step, Open) and step.block in ("chest", "barrel"):
            step = LookIn(at=step.at, container=step.block)
        step = (
            step.model_copy(update={"count": count})
            if (count := self._count(step, words, situation))
            else step
        )
        has_moved = any(each.arrives for each in situation.before)
        return step if has_moved else pointed(self._ctx, step, words, situation.speaker)

    def doubts(self, step: Step, situation: Situation) -> bool:
        if isinstance(step, Tell):
            return step.topic in ("mood", "self")  # A model has more to say to "how are you".
        if isinstance(step, Build):
            return step.design() is None and (" " in step.what or step.what in english.NO_NAMES)
        if situation.speaker is None:
            return False
        if isinstance(step, Mine | Craft):  # "We need sand, go mine it" asks for it once.
            name = step.block if isinstance(step, Mine) else step.item
            return any(
                name in earlier.gains()
                for earlier in situation.before[-1:]
                if type(earlier) is not type(step)
            )
        known = {*_ALWAYS_KNOWN, *map(str.casefold, (situation.speaker, *self._ctx.senses.players))}
        if isinstance(step, GoTo):
            known |= {getattr(each, "name", "").casefold() for each in situation.before}
            is_a_place = coordinates(step.where) or self._ctx.mind.places.find(step.where)
            return not is_a_place and step.where.casefold() not in {*known, "home"}
        player = getattr(step, "player", None)
        return isinstance(player, str) and player.casefold() not in known

    def refusal(self, words: Sequence[str]) -> str | None:
        return next((_REFUSALS[word] for word in words if word in _REFUSALS), None)

    def referents(self, step: Step) -> Sequence[str]:
        if isinstance(step, Mine):
            drops = expected(
                block_drops(BLOCKS[read_blocks(step.block)[0]].default_state, "netherite_pickaxe")
            )
            item = max(drops, key=lambda item: drops[item], default="")
            return [f"the {'log' if item in members('log') else spoken(item)}"] if item else []
        if isinstance(step, Withdraw | Smelt) and step.count < 0:
            return [
                f"the {spoken(name)}" for name in step.model_copy(update={"count": 1}).gains() or [step.item]
            ]
        if isinstance(step, Withdraw):
            return [f"{step.count} {spoken(step.item)}", spoken(step.item)]
        return [spoken(text) for text in super().referents(step)]

    def is_pressing(self, step: Step) -> bool:
        return isinstance(step, Stay | Face) or (isinstance(step, Walk) and step.direction == "aside")

    def _lies_about(self, item: str, words: Sequence[str]) -> bool:
        """Whether "get the feathers" means some that are on the ground."""
        if {"the", "those", "these", "that"}.isdisjoint(words) or says_a_number(words):
            return False
        here, names = self._ctx.me.position, members(item)
        drops = (each for each in self._ctx.senses.entities if each.stack and each.stack.item in names)
        return any(drop.kind == "item" and math.dist(drop.position, here) <= 2 * NEARBY for drop in drops)

    def _at_hand(self, kind: type[Step], situation: Situation) -> Collection[str] | None:
        if situation.speaker is None:
            return None
        ctx = self._ctx
        if issubclass(kind, Withdraw):
            seen = {item for _, contents in ctx.land.chests.nearest(ctx.me.position) for item in contents}
            return seen or None
        if not issubclass(kind, _FROM_WHAT_IS_HELD):
            return None
        coming = [*situation.before, *(step for step, _ in ctx.conscious.upcoming())]
        return {*ctx.inventory.counts, *(name for step in coming for name in step.gains())}

    def _count(self, step: Step, words: Sequence[str], situation: Situation) -> int | None:
        """How many is meant by "get wood", "5 more logs" and "cook food", where that is not the default."""
        item = getattr(step, "item", None) or getattr(step, "block", "")
        is_bare = getattr(step, "count", 0) == 1 and not says_a_number(words)
        noun = next((one for one, then in pairwise(words[1:]) if then in ("from", "to", "at")), words[-1])
        is_plural = noun.endswith("s") and not (item.endswith("ss") or (item in ITEMS and item.endswith("s")))
        is_several = is_bare and (is_plural or noun in ("wood", "lumber", "timber") or "more" in words)
        if isinstance(step, Obtain):
            count = _A_FEW if is_several else step.count
            is_more = is_several or not {"more", "another", "some"}.isdisjoint(words)
            return count + held(self._ctx, step.item) * is_more
        if isinstance(step, Give | Drop | Bring | Withdraw) and is_several:
            return SOME
        if isinstance(step, Mine) and is_several and not item.endswith("trees"):
            return _A_FEW
        return ALL if isinstance(step, Smelt) and is_bare and held(self._ctx, step.item) else None


def _is_ore(item: str) -> bool:
    return item.startswith("raw_") or item.endswith("_ore")
