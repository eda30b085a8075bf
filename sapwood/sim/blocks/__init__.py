"""How blocks behave: placing, support, falling, flowing, growing, storing and smelting."""
