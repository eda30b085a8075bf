"""A player's health and hunger."""

MAX_HEALTH = MAX_FOOD = 20
HEALING_FOOD = 18
"""Health comes back only at this food level and above."""
SPRINTING_FOOD = 6
"""Nobody sprints at this food level and below."""
IMMUNE_TICKS = 10
"""Whoever has been hit takes no further damage for so long."""
