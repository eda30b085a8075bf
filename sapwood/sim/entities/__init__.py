"""What moves: the physics that all things share, living things, drops and projectiles."""
