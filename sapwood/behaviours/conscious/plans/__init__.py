"""Skills, the node that runs one, and the plans that are made of them."""
