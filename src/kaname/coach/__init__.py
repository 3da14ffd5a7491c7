"""Many games of one player: keeping them, finding the habits in them, and practising those.

Reading route: schema.sql (what is kept), database (the file, and what can go wrong with it), store
(games in and out, with identity for what makes two of them one), and reviews (kept in the format of
stored_review).
"""
