"""The browser app. The server keeps no game: each request carries its own, so tabs stay apart.

Reading route: actions (what a page can ask of any game), routes (from a request's bytes to an
action), go and blockgo (what each game adds), judge (the strong network, and its download),
verdicts and reviews (what it is asked), app (the games put together), server (HTTP).
In static/: app.js (the frame), play.js and table.js (the play screen), go-table.js and
blockgo-table.js (what each game adds to it), study.js, judge.js.
"""
