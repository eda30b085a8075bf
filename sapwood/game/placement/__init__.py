"""How blocks sit in the world: the state that a click gives, shapes, and what needs support."""
