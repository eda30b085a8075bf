"""Whether to fight, and how."""
