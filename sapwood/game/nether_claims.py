"""Telling the Nether's own land, fortresses included, from what players have made there."""

from functools import cached_property
from itertools import product

from sapwood.game import blocks
from sapwood.game.claims import Claims
from sapwood.game.geometry import Pos
from sapwood.game.nature import BUILT, NATURAL
from sapwood.game.tags import words
from sapwood.game.terrain import ChunkKey, table_of

_NATIVE = frozenset(words("glowstone shroomlight bone_block"))
"""Nature's here, and someone's anywhere else."""
_MASONRY = frozenset(words("nether_bricks nether_brick_fence nether_brick_stairs"))
_FURNISHINGS = frozenset(words("spawner chest nether_wart"))
_UNTELLING = frozenset(words("cobblestone cobbled_deepslate nether_portal barrier"))
"""What travellers leave behind, the bot among them."""
_MADE = frozenset(name for name, block in blocks.BLOCKS.items() if BUILT[block.default_state])
_TRUSTED_LOOKS = 40
_BRICKS, _FORTRESS = table_of(frozenset(["nether_bricks"])), 400


class NetherClaims(Claims):
    """The rules of shape that find buildings in the overworld would take much of the Nether for one.

    So they are used only near a sign of people: a block that the Nether does not have by itself.
    """

    @cached_property
    def _free(self) -> dict[ChunkKey, frozenset[str] | None]:
        return {}

    def look_again(self) -> None:
        super().look_again()
        if self._looks % _TRUSTED_LOOKS == 0:
            self._free.clear()

    def _is_wild(self, pos: Pos) -> bool:
        key = pos[0] >> 4, pos[2] >> 4
        if key not in self._free:
            self._free[key] = self._judge(key)
        state, free = self._terrain.state(*pos), self._free[key]
        is_native = free is not None and (NATURAL[state] or blocks.name_of(state) in free)
        return not self.was_laid(pos) if is_native else super()._is_wild(pos)

    def _judge(self, key: ChunkKey) -> frozenset[str] | None:
        """What may be dug in a chunk besides natural blocks, or None if people have been at work nearby."""
        around = (
            self._terrain.column((key[0] + dx, key[1] + dz)) for dx, dz in product((-1, 0, 1), repeat=2)
        )
        columns = [column for column in around if column]
        made = (
            frozenset[str]().union(*(column.census.names for column in columns))
            & _MADE - _NATIVE - _UNTELLING
        )
        if not made:
            return _NATIVE
        is_fortress = (
            made <= _MASONRY | _FURNISHINGS and sum(len(c.where(_BRICKS)) for c in columns) >= _FORTRESS
        )
        return _NATIVE | _MASONRY if is_fortress else None
