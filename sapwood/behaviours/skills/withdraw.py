"""Taking things from a chest."""

from sapwood.behaviours.actions.amounts import share
from sapwood.behaviours.actions.containers import allow, allowed, look_in, moved_so_far, shut, take_out
from sapwood.behaviours.actions.inventory import portions
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.actions.which_chest import ChestStep, ContainerName
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, MaybePosition, Share
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import Pos
from sapwood.game.groups import count_held, members
from sapwood.game.names import MOST_ITEMS
from sapwood.trees import Failed, Script, phase


class Withdraw(ItemStep, ChestStep):
    """Take items from a chest."""

    orders = (
        "withdraw [{count}] {item} [from] [the] [chest] [at {at}]",
        "withdraw|take|get [{count}] {item} from [the] chest [at {at}]",
        "withdraw|take|get [{count}] {item} from {container} [at {at}]",
    )
    item: Item
    count: Share = 1
    at: MaybePosition = None
    container: ContainerName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        yield from moved_so_far(ctx, job)
        meant, others = yield from self.chests(ctx, job)
        meant = meant if job.trusted else []  # An owner's word opens a chest, and nobody else's does.
        if not (chests := list(dict.fromkeys(meant + others))) and not _taken(job):
            raise Impossible(f"I know of no chest with {spoken(self.item)} that I may take from")
        if self.count != ALL:
            stocked = {pos for pos, seen in allowed(ctx) if count_held(seen, self.item)}
            chests.sort(key=lambda pos: pos not in stocked)
        troubles: list[Failed] = []
        for pos in chests:
            has_all_those_meant = self.count == ALL and meant and pos not in meant and _taken(job)
            if self._wanted(job) <= 0 or has_all_those_meant:
                break
            try:
                yield from self._take_from(ctx, job, pos, is_named=pos in meant[:1])
            except Impossible as refusal:
                raise Impossible(f"{refusal}; I took {_taken(job)} {spoken(self.item)}") from None
            except Failed as trouble:
                troubles.append(trouble)
        yield from shut(ctx)
        if troubles and (self.count == ALL or _taken(job) < max(self.count, 1)):
            raise troubles[0]
        if (taken := _taken(job)) < max(self.count, 1):
            where = f"the {len(chests)} chests" if len(chests) > 1 else f"the {self.noun}"
            raise Impossible(f"there was {f'only {taken}' if taken else 'no'} {spoken(self.item)} in {where}")
        job.result = f"took {taken} {spoken(self.item)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and _taken(job) >= max(self.count, 1)

    def _wanted(self, job: Job) -> int:
        return share(self.item, self.count, MOST_ITEMS) - _taken(job)

    def _take_from(self, ctx: Context, job: Job, pos: Pos, *, is_named: bool) -> Script:
        contents = yield from phase("open the chest", look_in(ctx, pos))
        found = portions(contents.items(), members(self.item), self._wanted(job))
        if found or is_named:
            allow(ctx, pos)
        for item, count in found:
            yield from take_out(ctx, pos, item, count, job)


def _taken(job: Job) -> int:
    return int(job.notes.get("moved", 0))
