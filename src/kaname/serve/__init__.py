"""Kaname for other programs: GTP, and KataGo's JSON analysis protocol."""
