"""Experiments, each a recipe over the other packages that writes results.json and plots."""
