def game(declarer, name="hearts", matadors=2, won=True, **more):
    return {
        "declarer": declarer,
        "game": name,
        "won": won,
        **({} if name == "null" else {"matadors": matadors}),
        **more,
    }


def shares(answer):
    return {
        name: (each["part"], each["whole"])
        for name, each in answer["figures"]["shares"].items()
        if each["whole"]
    }


def basics(answer):
    return tuple(answer["figures"][name] for name in ("series", "deals", "average"))


def duels(answer):
    return {each["name"]: (each["ahead"], each["level"], each["behind"]) for each in answer["head_to_head"]}


def bests(answer):
    return {each["record"]: each["value"] for each in answer["bests"]}


def holders(answer, record, deals=None):
    [found] = [each for each in answer["records"] if (each["record"], each["deals"]) == (record, deals)]
    return [(each["rank"], each["name"], each["value"]) for each in found["holders"]]
