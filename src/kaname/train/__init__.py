"""Training. Reading route: recipe (the settings), games and teacher (data), losses, trainer."""
