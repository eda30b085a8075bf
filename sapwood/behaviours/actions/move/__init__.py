"""Getting somewhere."""
