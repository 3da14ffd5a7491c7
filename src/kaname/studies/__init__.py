"""Experiments, each a recipe over the other packages that writes results.json and plots.

A paper's module has `PLANS` (its sizes, by scale), `run`, the `Results` that `run` returns, a
`summary` of them for the terminal, and `plot`, which needs nothing but them.

What they share: study (a folder that resumes), results, panels, matches, gnu_go, measures and
seeds. redrawing plots any paper's results again.

The papers, of which komi is the simplest:
    chunk_td        TD learning over chunks of the board
    komi            how often GNU Go's Black wins, from the same paper
    alphago/        AlphaGo, AlphaGo Zero and KataGo's ablation
    which_stones/   the stones that motivate a move
    dropconnect/    cutting kernels
    blockgo/        Block Go

Kaname itself:
    quality/        its reviews, counts, life and death, relevance and precision
    ranks/          its human model and rank estimate
    reasons/        its reasons, against teachers'
    outside         a researcher's own function, to measure beside Kaname's
"""
