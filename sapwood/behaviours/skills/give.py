"""Handing things to a player."""

from pydantic import field_validator

from sapwood.behaviours.actions.give import hand_over, was_picked_up
from sapwood.behaviours.actions.shares import got_for_it, in_hand, spare_own
from sapwood.behaviours.actions.team.mates import carried
from sapwood.behaviours.actions.team.pool import deliver
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.conscious import Job, Part
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, Player, Share, whom
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.trees import Script

_LARGEST_TREAT = 4
_NO_NAMES = ("a", "an", "the", "your", "some", "all", "over")
_SHORTEST_NAME = 3


class Give(ItemStep):
    """Hand over items that you hold."""

    orders = (
        "give|hand|pass {player} [{count}] {item}",
        "give|hand|pass [{count}] {item} to {player}",
        "give|hand|pass [over] [{count}] {item}",
    )
    item: Item
    count: Share = 1
    player: Player = "me"

    @field_validator("player")
    @classmethod
    def _is_no_amount(cls, player: str) -> str:
        if player.casefold() in _NO_NAMES or (player.isdigit() and len(player) < _SHORTEST_NAME):
            raise ValueError(f'{player!r} is not a player; give one name, or "me".')
        return player

    def run(self, ctx: Context, job: Job) -> Script:
        total = yield from in_hand(ctx, job, self.item, self.count)
        if self.count != ALL and not job.notes.get("moved") and not got_for_it(job, self.item):
            yield from spare_own(ctx, job, self.item, total)
        yield from hand_over(ctx, job, whom(self.player, job), self.item, total)

    def done(self, ctx: Context, job: Job) -> bool:
        return was_picked_up(job)

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        def count_up() -> Script[int]:
            """0 if one member will do: it holds all of it, or is to say that there is too little."""
            yield from ()
            holdings = [count for name, count in carried(ctx, self.item).items() if name in part.hands]
            total = sum(holdings) if self.count == ALL else self.count
            return (
                total
                if max(holdings, default=0) < total <= max(sum(holdings), got_for_it(job, self.item))
                else 0
            )

        if not (total := (yield from part.agree("total", int, count_up))):
            return (yield from part.by_one())
        yield from deliver(
            ctx, job, part, self.item, total, lambda n: self.model_copy(update={"count": n}), "given"
        )
        player = whom(self.player, job)
        job.result = f"gave {'you' if player == job.requester else player} {total} {spoken(self.item)}"

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count}

    def objection(self, ctx: Context) -> str | None:
        is_treat = self.item in ("food", *members("food")) and 0 < self.count <= _LARGEST_TREAT
        if ctx.conscious.is_owner(self.player) or (is_treat and ctx.mind.relationship(self.player).trusted):
            return None
        return "unasked, I give only to my owners, or a little food to those I trust"
