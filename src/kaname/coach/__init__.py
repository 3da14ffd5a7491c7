"""Many games of one player: keeping them, finding the habits in them, and practising those.

Reading routes:
- The store: schema.sql (what is kept), database (the file, and what can go wrong with it), store
  (games in and out, with identity for what makes two of them one), listing, reviews (kept in the
  format of stored_review), and reviewer (which makes them). ogs and ogs_api fetch games into it.
- Progress: players (whose games), evidence (what so many games can show), progress (the figures),
  progress_page, and reports (which that page links to).
- Problems: answers (is the answer clear?), checking (which keeps the verdict), problems, and then
  sheet or practice. figures draws the boards.
"""
