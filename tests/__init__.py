"""A package, so that it is found ahead of the `tests` that opensimplex, which Crafter needs, installs."""
