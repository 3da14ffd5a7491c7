"""The browser app. Reading route: server (HTTP), actions (what a page can ask), reviews, static/app.js."""
