"""Small game records, in each format."""

import numpy as np

MOVES = ";B[pd];W[dp]"


def gib(black="b", white="w", *, komi=65, handicap=0):
    """A move, a pass and a move."""
    first = 2 if handicap else 1
    return (
        "\\HS\n"
        f"\\[GAMEBLACKNAME={black} (5D)\\]\n"
        f"\\[GAMEWHITENAME={white} (1K)\\]\n"
        f"\\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:35,DUM:0,GONGJE:{komi}\\]\n"
        "\\HE\n\\GS\n2 1 0\n"
        f"INI 0 1 {handicap} &4\n"
        f"STO 0 2 {first} 2 5\n"
        "SKI 0 3\n"
        f"STO 0 4 {first} 18 0\n"
        "\\GE\n"
    )


def ngf(black="b", *, size=9, komi=6, handicap=0):
    """White's move, Black's pass and White's move."""
    return (
        f"Game\n{size}\nwhite one 3K*\n{black} 2D\nsite\n{handicap}\n0\n{komi}\n"
        "20240105 [10:00]\n5\nWhite loses on time!\n3\n"
        "PMABWDEED\nPMACBAAAA\nPMADWBJJB\n"
    )


def final_stones(record, color):
    end = record.position()
    return {end.move_name(point) for point in np.flatnonzero(end.stones == color).tolist()}


def old_ngf(black="b", *, count=3):
    """`ngf`'s moves, under the header whose lines start with GI."""
    header = ["Game", "white one 初段", f"{black} 2D", "", "", "2024-1-5", 9, 0, 0, 6, count]
    return "".join(f"GI{line}\n" for line in header) + "PMABWDEED\nPMACBAAAA\nPMADWBJJB\nGI1\n"


def ugf(black="b", *, coordinates="IGS", handicap="0,6.50", winner="W,2.50", stones=""):
    """A move, a pass and a move on 9x9, then a diagram that is no part of the game."""
    return (
        "[Header]\nVer=UGF3,200\nLang=SJIS\nDate=2024/01/05,10:00:00\nRule=JPN\nSize=9\n"
        f"Hdcp={handicap}\nWinner={winner}\nCoordinateType={coordinates}\n"
        f"PlayerB={black},2d,,\nPlayerW=w=1,3k,,\n"
        f"[Data]\n{stones}CB,W1,1,0\nYA,B1,2,7\nIH,W2,3,12 '00:00:12\n"
        "[Figure]\n.Fig,2,1,1,9,9,diagram,1,0\nEE,W1,1,0\n.EndFig\n"
    )
