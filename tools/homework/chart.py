"""Count the class's mistakes, and how each part went."""

from collections import Counter

from mas713.workbook.mistakes import MISTAKES
from tools.homework.folder import Json
from tools.homework.gradebook import Result
from tools.homework.questions import questions_of
from tools.homework.sections import TREATED_IN, section_of

SHOWN = 8  # as many as leave the chart one page


def chart_of(homework: Json, results: list[Result]) -> Json:
    mistakes: dict[object, Json] = {}
    outcomes: dict[str, Counter[str]] = {}
    unnamed = 0
    for result in results:
        for question in questions_of(homework, result.student):
            for part in question["parts"]:
                label = part["label"]
                verdict = result.verdicts[label]
                outcome = _outcome(result.marks[label], part["marks"], verdict)
                outcomes.setdefault(label, Counter())[outcome] += 1
                if outcome != "lost" or verdict["status"] != "wrong":
                    continue
                if not (name := verdict["mistake"]):
                    unnamed += 1
                    continue
                mistake = mistakes.setdefault(
                    name if name in MISTAKES else (label, name),
                    {"message": MISTAKES.get(name, verdict["message"])}
                    | {"students": set(), "parts": {}},
                )
                mistake["students"].add(result.student["paper"])
                place = TREATED_IN.get(name)
                section = section_of(place) if place else question["section"]
                mistake["parts"][label] = section
    for mistake in mistakes.values():
        places = mistake["parts"]
        mistake["parts"] = {k: places[k] for k in outcomes if k in places}
    ranked = sorted(mistakes.values(), key=lambda mistake: -len(mistake["students"]))
    return {
        "size": len(results),
        "mistakes": ranked[:SHOWN],
        "rarer": len(ranked[SHOWN:]),
        "unnamed": unnamed,
        "outcomes": outcomes,
    }


def _outcome(mark: str, most: int, verdict: Json) -> str:
    if "?" in mark:
        return "open"
    if float(mark) == most:
        return "full"
    return "blank" if verdict["status"] == "blank" and mark == "0" else "lost"
