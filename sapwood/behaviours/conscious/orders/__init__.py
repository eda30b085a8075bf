"""Reading chat lines as people type them, with no model."""
