"""KataGo's way of writing things, which GTP's extensions and the analysis protocol share.

Reading route: config (settings files), rules, infos (what a search has found).
"""
