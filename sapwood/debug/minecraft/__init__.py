"""Minecraft's own part of recordings and of the dashboard: its senses, its terrain and its map."""
