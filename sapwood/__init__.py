"""Behaviour trees for game agents, and a Minecraft companion built on them."""
