"""What to build: blueprints from files or from a few parameters, and where they would fit."""

from sapwood.game.blueprints.blueprint import BadBlueprint, Blueprint
from sapwood.game.blueprints.designs import Design
from sapwood.game.blueprints.loading import load_blueprint
from sapwood.game.blueprints.naming import find_blueprint

__all__ = ["BadBlueprint", "Blueprint", "Design", "find_blueprint", "load_blueprint"]
