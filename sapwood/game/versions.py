"""The releases of Minecraft that the tables cover."""

NEWEST = "26.1"
