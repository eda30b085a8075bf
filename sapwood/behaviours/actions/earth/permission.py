"""Whether an earthwork may go ahead: never in a protected region, and through a build only if told to."""

from collections import Counter

from sapwood.behaviours.actions.permission import is_ordered
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.conscious.plans.consent import ask_consent
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.earthworks import Earthwork
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.gradual import Gradual, over_ticks
from sapwood.game.nature import BUILT, NATURAL, TRUNKS
from sapwood.game.terrain import UNKNOWN
from sapwood.trees import Script

_STORES = ("chest", "barrel", "shulker_box", "hopper", "dispenser", "dropper")
CONTAINERS = blocks.mask(name for name in blocks.BLOCKS if name.endswith(_STORES))
"""By state. Players use these whenever they like, so any may be full."""

_ABOUT = "builds"


def has_permission(job: Job) -> bool:
    """Whether an owner has said that what is built may go."""
    return bool(job.notes.get("consent", {}).get(_ABOUT))


def grant_permission(job: Job) -> None:
    """For an order that names the very thing to be broken."""
    if is_ordered(job):
        job.notes.setdefault("consent", {})[_ABOUT] = True


def ask_permission(ctx: Context, job: Job, question: str) -> Script:
    if not is_ordered(job):
        raise Impossible("that would change what someone has built, and only an owner can allow it")
    if not (yield from ask_consent(ctx, job, _ABOUT, question)):
        raise Impossible("you said no, so I have left it as it is")


def get_permission(ctx: Context, work: Earthwork, wrong: list[Pos], job: Job) -> Script:
    """Shapes are judged only before the work begins, since what is half dug may look like a wall."""
    theirs = yield from over_ticks(_theirs(ctx, work, wrong, by_shape="looked" not in job.notes))
    if theirs and not has_permission(job):
        names = Counter(ctx.terrain.name(pos) for pos in theirs[:64] if BUILT[ctx.terrain.state(*pos)])
        name = names.most_common(1)[0][0] if names else ctx.terrain.name(theirs[0])
        example = next(pos for pos in theirs if ctx.terrain.name(pos) == name)
        what = "a room" if blocks.REPLACEABLE[ctx.terrain.state(*example)] else spoken(name)
        yield from ask_permission(
            ctx, job, f"Someone's build is in the way ({what} at {written(example)}). Shall I go ahead?"
        )
    job.notes["looked"] = True


def is_placed(ctx: Context, pos: Pos) -> bool:
    """Whether a block was put there by someone, other than by the bot as a scaffold or in an earthwork."""
    state = ctx.terrain.state(*pos)
    is_sapling = blocks.name_of(state).endswith("_sapling")  # most likely its own, and none the worse for it
    placed = state != UNKNOWN and not is_sapling and (BUILT[state] or ctx.claims.was_laid(pos))
    return bool(placed) and not (ctx.claims.owns(pos) or pos in ctx.land.works.laid)


def _theirs(ctx: Context, work: Earthwork, wrong: list[Pos], *, by_shape: bool) -> Gradual[list[Pos]]:
    found = []
    for pos in wrong:
        effort = ctx.claims.effort
        if not ctx.claims.may_alter(pos):
            raise Impossible(f"{written(pos)} is protected")
        if is_placed(ctx, pos) or (by_shape and _belongs_to_a_build(ctx, work, pos)):
            found.append(pos)
        yield 10 + 50 * max(0, ctx.claims.effort - effort)
    return found


def _belongs_to_a_build(ctx: Context, work: Earthwork, pos: Pos) -> bool:
    """Ground that merely lies near a build does not; ground that bears one does."""
    claims, state = ctx.claims, ctx.terrain.state(*pos)
    if blocks.REPLACEABLE[state]:
        return not work.is_hollow(pos) and claims.is_inside(pos)
    if (
        state == UNKNOWN
        or blocks.name_of(state).endswith("_sapling")
        or pos in ctx.land.works
        or claims.may_break(pos)
    ):
        return False
    is_timber = blocks.name_of(state) in TRUNKS and not _is_a_wild_tree(ctx, pos)
    return is_timber or claims.is_made(pos) or claims.is_crop(pos) or is_placed(ctx, shift(pos, dy=1))


def _is_a_wild_tree(ctx: Context, log: Pos) -> bool:
    """Trunks that have grown together are not felled unasked, but nor are they a build."""
    if any(ctx.claims.is_inside(beside(log, side)) for side in SIDES):
        return False
    while ctx.terrain.name(log) in TRUNKS:
        log = shift(log, dy=1)
    return bool(NATURAL[ctx.terrain.state(*log)]) and ctx.terrain.name(log).endswith("_leaves")
