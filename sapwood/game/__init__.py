"""Minecraft 1.21.4's rules as data, the terrain store, the router, the solver and blueprints."""
