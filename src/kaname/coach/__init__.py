"""Many games of one player: the store, progress and problems."""
