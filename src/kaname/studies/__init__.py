"""Experiments, each a recipe over the other packages that writes results.json and plots.

A paper's module has `PLANS` (its sizes, by scale), `run`, the `Results` that `run` returns, and a
`summary` of them for the terminal.

Reading route: study (a folder that resumes), results, matches, measures and seeds; then chunk_td
(with gnu_go), the simplest paper. The others are alphago (with alphago_stages and alphago_value),
zero and katago_ablation (with self_play_runs), which_stones (with diamond), block_go (with
block_games and block_networks) and dropconnect (with dropconnect_runs, dropconnect_speed and
pruning).

Three measure Kaname itself: judgement, relevance (with puzzles)
and counting (with endings).
"""
