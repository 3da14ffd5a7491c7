"""Batched PUCT over any Game and any Evaluator.

Reading route:

    settings      what can be tuned
    tree          the arrays
    select        down the tree to a leaf
    backup        from its evaluation up to the root
    search        one tree's life, with `seat` for the kernels' view of it
    rounds        gathering a batch, evaluating it and backing it up, with `cache`
    driver        threads: each has a `worker`, and the `scheduler` shares out the searches
    summary       from a tree to an `analysis`, with `lines` and `subtree` for the walks
    exploration   self-play's noise, policy targets and draws
"""
