"""Trading with villagers and the wandering trader."""
