"""Playing games. Reading route: bot (our own player), clock, players (anyone's), referee, match, rating."""
