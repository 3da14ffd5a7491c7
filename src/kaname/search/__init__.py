"""Batched PUCT over any Game and any Evaluator.

Reading route: tree (the data), select (down), backup (up), search (one tree's life), driver (threads).
"""
