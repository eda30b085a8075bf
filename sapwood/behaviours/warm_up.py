"""Work that would stall the tick on which it was first needed, done before the first agent ticks."""

from contextlib import suppress
from functools import cache

from sapwood import collector
from sapwood.behaviours.actions.get.plan import rules_of
from sapwood.behaviours.conscious import Unclear
from sapwood.behaviours.context import Context
from sapwood.game.names import name_words, read_blocks, read_item, read_mob
from sapwood.game.spelling import UnknownName


def warm_up(ctx: Context) -> None:
    rules_of(ctx)
    grammar = ctx.conscious.repertoire.grammar
    for kind in (*ctx.conscious.repertoire, *grammar.phrasebook.kinds):
        kind.model_rebuild()  # nothing, once its validator is built
    with suppress(Unclear):
        grammar.parse("get no such thing")
    _warm_up_the_process()


@cache
def _warm_up_the_process() -> None:
    # A name that is not spelt exactly makes the tables of loose spellings.
    read_item("Sticks")
    read_blocks("Torches")
    for read in read_item, read_blocks, read_mob:
        with suppress(UnknownName):
            read("nothing")
    for kind in "item", "block", "mob":
        name_words(kind)
    collector.freeze()
