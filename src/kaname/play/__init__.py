"""How a bot plays, beyond its search.

Reading route: manners (any game's), go_manners and counting (Go's), levels, clock.
"""
