"""How far Kaname's reasons agree with human teachers', and whether their claims hold.

Reading route: cases (a teacher's note as a position and two moves), measures (the figures), and
claims (a stronger network tests them). `sheet` draws explanations for somebody to read.
"""
