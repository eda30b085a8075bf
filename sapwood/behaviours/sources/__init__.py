"""The ways of getting an item, one a file. Importing one here registers it."""

from sapwood.behaviours.source import Source as Source
from sapwood.behaviours.sources.barter import Barter as Barter
from sapwood.behaviours.sources.brew import Brewing as Brewing
from sapwood.behaviours.sources.carve import Carve as Carve
from sapwood.behaviours.sources.collect import Collect as Collect
from sapwood.behaviours.sources.craft import Craft as Craft
from sapwood.behaviours.sources.enchant import Enchanting as Enchanting
from sapwood.behaviours.sources.extract import Extract as Extract
from sapwood.behaviours.sources.farm import Farm as Farm
from sapwood.behaviours.sources.fill import Fill as Fill
from sapwood.behaviours.sources.fish import Fishing as Fishing
from sapwood.behaviours.sources.harden import Harden as Harden
from sapwood.behaviours.sources.harvest import Harvest as Harvest
from sapwood.behaviours.sources.hunt import Hunt as Hunt
from sapwood.behaviours.sources.mine import Mine as Mine
from sapwood.behaviours.sources.quench import Quench as Quench
from sapwood.behaviours.sources.shear import Shear as Shear
from sapwood.behaviours.sources.smelt import Smelt as Smelt
from sapwood.behaviours.sources.smith import Smithing as Smithing
from sapwood.behaviours.sources.strip import Strip as Strip
from sapwood.behaviours.sources.trade import Trading as Trading
from sapwood.behaviours.sources.weather import Weather as Weather

SOURCES: tuple[type[Source], ...] = tuple(
    each for each in globals().values() if isinstance(each, type) and each is not Source
)
