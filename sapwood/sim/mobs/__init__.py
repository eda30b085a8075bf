"""Mobs: a file for each that has ways of its own. Their figures are in `sapwood.game.mobs`.

A class says which mobs it plays, as in `class Husk(Zombie, plays="husk")`, and `kinds` finds it.
"""
