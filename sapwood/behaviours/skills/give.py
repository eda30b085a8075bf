"""Handing things to a player.

- It is asked for what it wears, or for its best tool of a kind: it makes another and gives that. `bring` goes
    to any length; `give` does not mine ore for it. If it cannot, it gives its own.
- A later step is to give or deposit something that it holds: it does not craft with it, smelt it, wear it or
    put it away. It builds with it only if there is no other way, and eats it only if starving or badly hurt.
- The goods are lost or used on the way: it gets them again, if the order was `bring` or an earlier step got
    them. Otherwise it says what is missing.
- A gift is not picked up in 10 seconds: it takes it back and tries again.
- Someone else picks it up: it says so, and does not replace it.

The steps of a `Steps` in your own tree count as the steps of an order do.

Before each throw, transfer, `craft` and `smelt`, how many it holds is written to the memory file, and the
skill waits until that is on disk. The tick does not wait. After a restart the inventory, or after a death the
chest, shows how much went, so a kill at any tick repeats nothing and the task goes on.

- A gift that vanished while it was not running counts as received, and the report says that it did not see
    that. If another player was within 4 blocks, or the gift has had five minutes to despawn, the task ends
    `blocked` instead. It is never thrown again.
- While the memory file cannot be written, it throws and transfers nothing: it tries for about 20 seconds, and
    ends `blocked` with that reason.

A skill of your own gets the same from `yield from job.save()`, which returns `False` if the disk refused.
"""

from pydantic import field_validator

from sapwood.behaviours.actions.amounts import got_for_it, in_hand, spare_own
from sapwood.behaviours.actions.give import hand_over, was_picked_up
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
