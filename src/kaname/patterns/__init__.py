"""Learners without a network. Reading route: mm (fitting), go_policy and block_policy (what is fitted),
rollouts (their evaluator), chunks (the TD agent)."""
