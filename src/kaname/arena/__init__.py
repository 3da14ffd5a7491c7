"""Measuring players against each other: their strength in matches, and their speed.

Reading route: players and own_settings (who can take part), referee (one game), conditions and
table (one game of a match), match (all of them), results and rating (what they add up to).
Apart from those: duel (quick games for training), gtp_client and command_line (other programs),
and timing and bench (speed).
"""
