"""Learning by self-play, for any registered game. Start with run, the loop.

episode     a finished game, and the log of them
table       one game under way
generate    many at once, on one core or a cluster; workers gives each core a process
replay      the latest games, as batches
history     what each generation did
"""
