"""Made-up records. Forehand holds three jacks and five spades; the fourth jack lies in the skat."""

HANDS = (
    "CJ.HJ.DJ.SA.ST.SK.SQ.S9.HA.D7",
    "CA.CT.CK.S8.HT.HK.H9.DA.DK.D8",
    "CQ.C9.C8.S7.HQ.H8.H7.DT.DQ.D9",
    "SJ.C7",
)
FOREHAND_AT_18 = "1 p 2 p 0 18"
# Forehand draws trumps, takes nine tricks and loses the last, worth 21.
NINE_TRICKS = (
    "0 CJ 1 S8 2 S7 0 HJ 1 D8 2 C8 0 DJ 1 H9 2 C9 0 SA 1 CK 2 CQ 0 ST 1 CT 2 H7 "
    "0 SK 1 CA 2 H8 0 SQ 1 DK 2 D9 0 S9 1 HK 2 DQ 0 HA 1 HT 2 HQ"
)
PLAYED_OUT = f"{NINE_TRICKS} 0 D7 1 DA 2 DT"


def record(moves, number=1, place="Made up", hands=HANDS):
    return (
        f"(;GM[Skat]PC[{place}]CO[]ID[{number}]P0[a]P1[b]P2[c]MV[w {'.'.join(hands)} {moves} ]R[unknown] ;)"
    )
