"""Buying and selling in a village: earning the emeralds, and trading with a villager until it offers more."""

import math
from collections.abc import Callable, Mapping

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import stack_size
from sapwood.behaviours.actions.postpone import can_wait, put_off
from sapwood.behaviours.actions.trade.appraise import appraise, not_by_trade
from sapwood.behaviours.actions.trade.deal import (
    Asleep,
    affordable,
    deal,
    is_bedtime,
    is_kept,
    is_known_to_be_kept,
    read_offers,
)
from sapwood.behaviours.actions.trade.prospects import (
    EMERALD_SECONDS,
    Prospect,
    Wanted,
    emeralds_in,
    prospects,
)
from sapwood.behaviours.actions.trade.village import MOST_VILLAGES, find_village
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traders import VILLAGE_WIDTH, KnownTrader
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import DAY_LENGTH, Offer
from sapwood.game.geometry import TICKS_PER_SECOND, cell
from sapwood.game.trading import EMERALD, EXPERIENCE_AT, WORK
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Failed, Script, phase, until

WORTH_A_WALK, _WORTH_GOING_BACK = 200, 1000
_MOST_SETBACKS, _MOST_WAITING = 12, 3 * DAY_LENGTH // 2
_BETWEEN_LOOKS = 1200
_SLOWEST_EMERALD, _SLOWEST_POINT = 900.0, 600.0  # seconds
_A_SLOT = 40.0  # what it is worth, in seconds, not to fill one with something unwanted
_BULK, _MOST_STACKS = 10, 6


class NoTrader(Failed):
    """None of those that it knows will do. There may well be another way."""


def usable_traders(ctx: Context, within: float = WORTH_A_WALK, *, invited: bool = False) -> list[KnownTrader]:
    """Those worth the walk that have not let it down, less any that a player keeps unless `invited`."""
    ctx.land.traders.glance(ctx.senses)
    return [
        trader
        for trader in ctx.land.traders
        if math.dist(trader.position, ctx.me.position) <= within
        and not (ctx.land.failures.shuns(trader.id) or (not invited and is_known_to_be_kept(ctx, trader)))
    ]


class Shopping:
    """One errand among the traders. It keeps its notes in `job`, and so can be taken up again.

    If `thorough`, it waits for stock and for the morning, and trains villagers. If `roving`, it looks for
    villages. Only if `invited` does it use a trader whom a player keeps.
    """

    def __init__(
        self, ctx: Context, job: Job, *, thorough: bool, roving: bool, invited: bool = False
    ) -> None:
        self._ctx, self._job = ctx, job
        self._thorough, self._roving, self._invited = thorough, roving, invited
        self._notes = job.notes.setdefault("shopping", {})

    def buy(self, wanted: Wanted, lacking: Callable[[], int]) -> Script:
        """Buy until none is `lacking`."""

        def take(trader: KnownTrader, offer: Offer) -> Script:
            return self._pay_and_take(trader, offer, math.ceil(lacking() / offer.gives.count))

        return self._keep_on(lacking, lambda: self._follow_up(wanted, take))

    def sell(
        self, wanted: Wanted, take: Callable[[KnownTrader, Offer], Script], left: Callable[[], int]
    ) -> Script:
        """Have `take` use offers for some goods until none are `left`."""
        return self._keep_on(left, lambda: self._follow_up(wanted, take, selling=True))

    def earn(self, total: int) -> Script:
        """Sell whatever is quickest to get until so many emeralds are held."""

        def lacking() -> int:
            return total - self._ctx.inventory[EMERALD]

        return self._keep_on(lacking, lambda: self._earn_some(lacking()))

    def traders(self) -> list[KnownTrader]:
        return usable_traders(
            self._ctx, _WORTH_GOING_BACK if self._thorough else WORTH_A_WALK, invited=self._invited
        )

    def _keep_on(self, lacking: Callable[[], int], advance: Callable[[], Script]) -> Script:
        while (before := lacking()) > 0:
            try:
                yield from advance()
            except Asleep:
                yield from self._wait("the villagers are asleep", lambda: not is_bedtime(self._ctx))
            except (Impossible, NoTrader):
                raise
            except Failed:
                self._notes["setbacks"] = self._notes.get("setbacks", 0) + 1
                if self._notes["setbacks"] >= _MOST_SETBACKS or not self._thorough:
                    raise
            if lacking() < before:
                self._note_headway()
            yield None

    def _follow_up(
        self, wanted: Wanted, take: Callable[[KnownTrader, Offer], Script], *, selling: bool = False
    ) -> Script:
        found = prospects(self.traders(), wanted, self._ctx.me.position, selling=selling)
        what = f"{'buys' if selling else 'sells'} {wanted}"
        found = [
            each for each in found if each.move != "train" or not is_known_to_be_kept(self._ctx, each.trader)
        ]
        match next((each for each in found if self._thorough or each.move in ("deal", "look")), None):
            case Prospect(trader=trader) if trader.offers is None:
                yield from self._look(trader)
            case Prospect(move="deal", trader=trader, offer=Offer() as offer):
                yield from take(trader, offer)
            case Prospect(move="train", trader=trader):
                yield from phase(f"trade until the {trader.profession} offers more", self._train(trader))
            case Prospect(trader=trader):
                yield from self._await_stock([trader])
            case None:
                yield from self._try_elsewhere(f"I found nobody who {what}")

    def _look(self, trader: KnownTrader) -> Script:
        if self._invited or not is_kept(self._ctx, trader):
            yield from phase(f"ask the {spoken(trader.profession)}", read_offers(self._ctx, trader))

    def _try_elsewhere(self, complaint: str) -> Script:
        """A village counts as tried once it has stood in the middle of it, where all who live there show."""
        ctx, tried = self._ctx, self._notes.setdefault("villages", [])
        if not self._roving:
            raise NoTrader(complaint)
        if len(tried) >= MOST_VILLAGES:
            raise Impossible(f"{complaint}, in {len(tried)} villages")
        task = self._job.task
        if tried and task and not task.quiet and self._notes.get("told") != len(tried):
            self._notes["told"] = len(tried)
            ctx.conscious.voice.say(
                f"{complaint} here, so I will look for another village.", confidant_of(task) or None
            )

        def search() -> Script:
            tried.append(list((yield from find_village(ctx, self._notes, [cell(site) for site in tried]))))

        knew_nobody = not any(ctx.land.traders)  # The first that it meets may live in no village.
        try:
            yield from phase("find a village", until(search(), lambda: knew_nobody and any(ctx.land.traders)))
        except Impossible as failure:
            raise Impossible(f"{complaint}; {failure}" if tried else str(failure)) from None

    def _pay_and_take(self, trader: KnownTrader, offer: Offer, times: int) -> Script:
        ctx = self._ctx
        loads = (_MOST_STACKS * stack_size(cost.item) // cost.count for cost in offer.costs)
        times = max(1, min(times, offer.stock or 0, *loads))
        if price := emeralds_in(offer.costs) * times:
            yield from phase(f"earn {price} emeralds", self.earn(price))
        yield from self.fetch({cost.item: cost.count * times for cost in offer.costs if cost.item != EMERALD})
        had = ctx.inventory[offer.gives.item]
        yield from phase(f"trade for {spoken(offer.gives.item)}", deal(ctx, trader, offer, times))
        if ctx.inventory[offer.gives.item] <= had:
            raise Failed(f"the {spoken(trader.profession)}'s offer has changed")
        self._note_headway()

    def _note_headway(self) -> None:
        for key in "setbacks", "waiting since":
            self._notes.pop(key, None)

    def fetch(self, goods: Mapping[str, int]) -> Script:
        """Get things to pay with, in any way but by trade, and note how long they really took."""
        ctx, notes = self._ctx, self._notes.setdefault("fetching", {})
        if notes.get("for") != sorted(goods):
            notes.clear()
            notes.update({"for": sorted(goods), "since": ctx.tick, "had": [ctx.inventory[i] for i in goods]})
        try:
            with not_by_trade(ctx):
                yield from obtain(ctx, goods, Job(notes=notes, cause=self._job.cause))
        except Failed as failure:
            notes.clear()
            for item in goods:
                ctx.land.failures.blame(("goods", item))
            raise Failed(str(failure)) from None
        for item, had in zip(goods, notes["had"], strict=True):
            if (got := ctx.inventory[item] - had) > 0:
                self._notes.setdefault("took", {})[item] = (
                    (ctx.tick - notes["since"]) / TICKS_PER_SECOND / got
                )
        notes.clear()

    def _earn_some(self, lacking: int) -> Script:
        """It hears what everyone nearby buys before it gathers anything."""
        ctx, bids = self._ctx, self._bids()
        for trader, offer in bids:
            if (times := affordable(ctx, offer)) and offer.costs[0].count >= _BULK:
                return (yield from self._pay_and_take(trader, offer, min(lacking, times)))
        strangers = {t: math.dist(t.position, ctx.me.position) for t in self.traders() if t.offers is None}
        if strangers and (not bids or min(strangers.values()) <= VILLAGE_WIDTH):
            return (yield from self._look(min(strangers, key=strangers.__getitem__)))
        efforts = yield from appraise(
            ctx, self._job, [offer for _, offer in bids], self._notes.get("took", {})
        )
        fair = [bid for bid in bids if efforts[bid[1]].seconds <= _SLOWEST_EMERALD * bid[1].gives.count]
        if stocked := [bid for bid in fair if bid[1].stock]:
            trader, offer = min(stocked, key=lambda bid: efforts[bid[1]].seconds / bid[1].gives.count)
            times = min(math.ceil(lacking / offer.gives.count), efforts[offer].lots)
            return (yield from self._pay_and_take(trader, offer, times))
        if fair:
            return (yield from self._await_stock([trader for trader, _ in fair]))
        return (yield from self._try_elsewhere("I found nobody who buys anything that I can get"))

    def _train(self, trader: KnownTrader) -> Script:
        """Take whichever of its offers teaches it most for the trouble."""
        offers, bids = trader.offers or (), [offer for _, offer in self._bids()]
        efforts = yield from appraise(self._ctx, self._job, [*offers, *bids], self._notes.get("took", {}))
        an_emerald = min([_SLOWEST_EMERALD, *(efforts[bid].seconds / bid.gives.count for bid in bids)])
        an_emerald = max(an_emerald, EMERALD_SECONDS) if bids else EMERALD_SECONDS

        def seconds_a_point(offer: Offer) -> float:
            seconds = efforts[offer].seconds + an_emerald * emeralds_in(offer.costs)
            seconds += _A_SLOT * offer.gives.count / stack_size(offer.gives.item)
            seconds -= EMERALD_SECONDS * (offer.gives.item == EMERALD)
            return seconds / offer.experience if offer.experience else math.inf

        fair = [offer for offer in offers if seconds_a_point(offer) <= _SLOWEST_POINT]
        if offer := min((each for each in fair if each.stock), key=seconds_a_point, default=None):
            times = math.ceil((EXPERIENCE_AT[trader.rank] - trader.experience) / offer.experience)
            yield from self._pay_and_take(trader, offer, min(times, efforts[offer].lots))
        elif fair:
            yield from self._await_stock([trader])
        else:
            self._ctx.land.failures.blame(trader.id)
            raise Failed(f"the {trader.profession} takes nothing that I can get")

    def _bids(self) -> list[tuple[KnownTrader, Offer]]:
        """The offers that give emeralds."""
        offers = ((trader, offer) for trader in self.traders() for offer in trader.offers or ())
        return [(trader, offer) for trader, offer in offers if offer.gives.item == EMERALD]

    def _await_stock(self, traders: list[KnownTrader]) -> Script:
        ctx, due = self._ctx, self._ctx.tick + _BETWEEN_LOOKS
        for trader in traders if self._thorough else ():
            trader.offers = None
        why = f"the {spoken(traders[0].profession)} is sold out"
        yield from self._wait(why, lambda: ctx.tick >= due and ctx.senses.time in WORK)

    def _wait(self, why: str, is_over: Callable[[], object]) -> Script:
        """No wait outlasts a night, since a server may have stopped the sun."""
        ctx, deadline = self._ctx, self._ctx.tick + DAY_LENGTH * 3 // 4
        if not self._thorough:
            raise Failed(why)
        since = self._notes["waiting since"] = min(self._notes.get("waiting since", ctx.tick), ctx.tick)
        if ctx.tick - since >= _MOST_WAITING:
            raise Impossible(why)

        def is_time() -> object:
            return is_over() or ctx.tick >= deadline

        if can_wait(ctx):
            yield from put_off(ctx, is_time, f"later, as {why}")
        yield from phase(f"wait, as {why}", wait_until(is_time, DAY_LENGTH))
