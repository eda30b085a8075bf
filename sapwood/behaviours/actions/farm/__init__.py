"""Fields, pens and the animals in them."""
