"""The browser app. Each request carries the game that it is about, so tabs stay apart.

Reading route: actions (what a page can ask of any game), routes (from a request's bytes to an
action), go and blockgo (what each game adds), judge (the strong network, and its download),
verdicts and reviews (what it is asked), app (the games put together), server (HTTP).
For the stored games: shelf (the store), games, progress, practice and ogs_import (what their pages
ask), review_queue, review_job and right_of_way (work in the background).
In static/: app.js (the frame), play.js and table.js (the play screen), go-table.js and
blockgo-table.js (what each game adds to it), study.js, judge.js, games.js, progress.js,
practice.js.
"""
