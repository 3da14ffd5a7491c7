"""Ways to run a network. Each is an `Evaluator` that is made from a `Network`.

Reading route: protocol (what an engine asks of one), choice (which one a user gets), batching (what
they share), cpu (Kaname's kernels), torch, taps (inner layers).
"""
