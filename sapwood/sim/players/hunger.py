"""Food, saturation and exhaustion, and the healing that they pay for."""

from sapwood.game.difficulty import STARVES_TO
from sapwood.game.items import Item
from sapwood.game.vitals import HEALING_FOOD, MAX_FOOD
from sapwood.sim.entities.living import Living

EXHAUSTION_A_POINT = 4.0
EXHAUSTION_A_HEAL = 6.0
QUICK_HEAL_TICKS, SLOW_HEAL_TICKS = 10, 80

_SIDE_EFFECTS = {  # The effect, its ticks and its chance.
    "rotten_flesh": ("hunger", 600, 0.8),
    "chicken": ("hunger", 600, 0.3),
    "spider_eye": ("poison", 100, 1.0),
    "poisonous_potato": ("poison", 100, 0.6),
    "pufferfish": ("poison", 1200, 1.0),
    "golden_apple": ("regeneration", 100, 1.0),
    "enchanted_golden_apple": ("regeneration", 400, 1.0),
}


class Hunger:
    def __init__(self, player: Living) -> None:
        self.food = MAX_FOOD
        self.saturation = 5.0
        self._player = player
        self._peaceful = player.level.difficulty == "peaceful"
        self._exhaustion = 0.0
        self._timer = 0

    def exhaust(self, amount: float) -> None:
        self._exhaustion += amount
        while self._exhaustion > EXHAUSTION_A_POINT:
            self._exhaustion -= EXHAUSTION_A_POINT
            if self.saturation > 0:
                self.saturation = max(self.saturation - 1, 0.0)
            elif not self._peaceful:
                self.food = max(self.food - 1, 0)

    def eat(self, item: Item) -> None:
        self.food = min(self.food + item.food, MAX_FOOD)
        self.saturation = min(self.saturation + item.saturation, self.food)
        if item.name in _SIDE_EFFECTS:
            effect, ticks, chance = _SIDE_EFFECTS[item.name]
            if self._player.level.random.random() < chance:
                self._player.afflict(effect, ticks, 2 if effect == "regeneration" else 1)

    def tick(self) -> None:
        """Only needed while health or food is short."""
        self._timer += 1
        if self._timer % QUICK_HEAL_TICKS:
            return
        player = self._player
        hurt = 0 < player.health < player.max_health
        if self._peaceful:
            self.food = min(self.food + 1, MAX_FOOD)
            player.health += 0.5 * hurt
        if hurt and self.food == MAX_FOOD and self.saturation > 0:
            self._heal(min(self.saturation, EXHAUSTION_A_HEAL))
        elif self._timer % SLOW_HEAL_TICKS == 0:
            if hurt and self.food >= HEALING_FOOD:
                self._heal(EXHAUSTION_A_HEAL)
            elif self.food == 0 and player.health > STARVES_TO[player.level.difficulty]:
                player.hurt(1, "starve")

    def _heal(self, cost: float) -> None:
        self._player.health += cost / EXHAUSTION_A_HEAL
        self._timer = 0
        self.exhaust(cost)
