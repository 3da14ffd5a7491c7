"""Learners without a network.

Reading route: mm (how features are weighed), fast_policy (what a game's policy offers), rollouts
(the evaluator that uses one). Then Go's policy: go_features, go_policy, go_fitting. Block Go's
mirrors it: block_patterns, block_policy, block_fitting. Last, the TD agent: chunk_shapes,
chunk_learning, chunks.
"""
