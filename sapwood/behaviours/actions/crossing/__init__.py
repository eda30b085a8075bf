"""Going from one dimension to another."""
