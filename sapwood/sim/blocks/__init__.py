"""How blocks behave: breaking, falling, flowing, growing, switching, storing and smelting."""
