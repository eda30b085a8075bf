"""What an agent is allowed to do. The defaults are safe beside other people."""

from dataclasses import dataclass
from os import PathLike

from sapwood.bridge import Entity
from sapwood.game.geometry import Pos

TOWNSFOLK = frozenset({"villager", "wandering_trader", "trader_llama", "iron_golem", "snow_golem", "allay"})


@dataclass(frozen=True)
class Conduct:
    exposed_only: bool = False
    """Seek only blocks that touch air or water, for servers that forbid or fake the rest."""
    attack_players: bool = False
    attack_villagers: bool = False
    attack_pets: bool = False
    """Tamed animals, and those with a name tag."""
    protected: tuple[tuple[Pos, Pos], ...] = ()
    """Regions, each by two corners, in which nothing is dug or placed."""
    blueprints: str | PathLike[str] | None = None
    """The one folder whose files `build NAME` may read."""

    def may_attack(self, entity: Entity) -> bool:
        if entity.kind == "player":
            return self.attack_players
        if entity.name in TOWNSFOLK:
            return self.attack_villagers
        if entity.tamed or (entity.label and entity.kind != "hostile"):
            return self.attack_pets
        return entity.kind in ("hostile", "neutral", "animal")
