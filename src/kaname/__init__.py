"""Kaname."""
