"""Learning by self-play. Reading route: episode (one game), generate (many), replay (the window), run (the loop)."""
