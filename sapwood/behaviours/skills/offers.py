"""Telling what traders offer."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.gear.carried import described
from sapwood.behaviours.actions.pointing import viewpoint, viewpoint_of
from sapwood.behaviours.actions.trade.deal import read_offers
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traders import VILLAGE_WIDTH, KnownTrader
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Offer, Stack
from sapwood.game.spelling import unknown
from sapwood.game.trading import EMERALD, JOB_SITES, WANDERER
from sapwood.trees import Failed, Script

_ANYONE, _EVERYONE = "villager", "villagers"
_CALLED = {
    **dict.fromkeys(("he", "she", "it", "him", "her", "one", "guy", "trader", "merchant", _ANYONE), _ANYONE),
    **dict.fromkeys(("they", "them", "everyone", "village", "traders", _EVERYONE), _EVERYONE),
    **{name: profession for profession in (*JOB_SITES, WANDERER) for name in (profession, f"{profession}s")},
}
_MOST_ASKED = 8
_IN_SIGHT = 20  # degrees


def _who(text: str) -> str:
    words = (word for word in text.casefold().split() if word not in ("the", "this", "that", "these", "a"))
    if (name := "_".join(words)) not in _CALLED:
        raise unknown("trader", name, [*JOB_SITES, WANDERER, _ANYONE])
    return _CALLED[name]


class Offers(Step):
    """Tell what villagers trade."""

    orders = (
        "check|list|show [me] [the] trades|offers [of {who}]",
        "trade [with {who}]",
        "what does|do|will {who} sell|buy|trade|offer",
        "what is|are {who} selling|buying|trading|offering",
    )
    attempts = 1
    who: Annotated[str, AfterValidator(_who)] = _EVERYONE

    def run(self, ctx: Context, job: Job) -> Script:
        told, trouble = job.notes.setdefault("told", {}), None
        for trader in self._meant(ctx, job):
            if str(trader.id) not in told:
                try:
                    yield from read_offers(ctx, trader)
                    told[str(trader.id)] = _listing(trader)
                except Failed as failure:
                    trouble = failure
        if not told:
            raise trouble or Impossible(f"I see no {spoken(self.who)} with anything to trade")
        job.result = "; ".join(told.values())

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and bool(job.notes.get("told"))

    def _meant(self, ctx: Context, job: Job) -> list[KnownTrader]:
        """One villager is the one that the speaker looks at, or else the nearest to them."""
        ctx.land.traders.glance(ctx.senses)
        view = viewpoint(ctx, job) if self.who == _ANYONE else viewpoint_of(ctx, ctx.me)
        near = [each for each in ctx.land.traders if math.dist(each.position, view.eye) <= VILLAGE_WIDTH]
        near = [each for each in near if self.who in (_ANYONE, _EVERYONE, each.profession)]
        near.sort(key=lambda each: math.dist(each.position, view.eye))
        if self.who != _ANYONE:
            asked = job.notes.setdefault("asked", [each.id for each in near[:_MOST_ASKED]])
            return [each for each in near if each.id in asked]
        faces = {each: (each.position[0], each.position[1] + 1.5, each.position[2]) for each in near[:3]}
        near = [each for each, face in faces.items() if view.angle_to(face) <= _IN_SIGHT] or near
        chosen = job.notes.setdefault("chosen", near[0].id) if near else None
        return [each for each in ctx.land.traders if each.id == chosen]

    def __str__(self) -> str:
        return f"check the offers of the {spoken(self.who)}"


def _listing(trader: KnownTrader) -> str:
    offers = trader.offers or ()
    sells = [_terms(each, [each.gives], each.costs) for each in offers if each.gives.item != EMERALD]
    buys = [_terms(each, each.costs, [each.gives]) for each in offers if each.gives.item == EMERALD]
    parts = [f"{verb} {', '.join(terms)}" for verb, terms in (("sells", sells), ("buys", buys)) if terms]
    return f"the {spoken(trader.profession)} {', and '.join(parts)}"


def _terms(offer: Offer, goods: Sequence[Stack], price: Sequence[Stack]) -> str:
    what, cost = (" and ".join(map(_named, stacks)) for stacks in (goods, price))
    return f"{what} for {cost}{'' if offer.stock else ' (sold out)'}"


def _named(stack: Stack) -> str:
    enchantments = described(stack)
    plural = "s" * (stack.item == EMERALD and stack.count > 1)
    return f"{stack.count} {spoken(stack.item)}{plural}{f' ({enchantments})' if enchantments else ''}"
