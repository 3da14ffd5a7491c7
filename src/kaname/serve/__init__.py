"""Kaname for other programs: GTP, KataGo's JSON analysis protocol, and the app's server.

Reading route: lines and loading (how a server listens while it thinks or starts), numbers, katago
(the terms that both protocols borrow), then gtp, analysis or web.
"""
