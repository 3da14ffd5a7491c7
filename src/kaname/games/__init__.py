"""Games: the protocol that the search relies on, and its implementations.

Reading route: points (colours and coordinates), protocol (what a game must do), leaves (the batch
that it fills in), then `go` or `blockgo`. `diagram` draws the board of either.
"""
