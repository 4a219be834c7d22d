"""Times the first release's coach for benchmarks/goals.py, which runs this with that release on its path.

The arguments are a preset, a seed, a link to a game in progress and a link to a finished one.
"""

import json
import sys
from importlib import import_module
from time import process_time

if __name__ == "__main__":
    coach, deal, choice, play = (
        import_module(f"pygrid.{name}") for name in ("coach", "deal", "deal.choice", "play")
    )
    preset, seed, in_progress, finished = sys.argv[1:]
    deal.finish(choice.choose_deal("samegame", "warm", preset="mini"))
    times = [process_time()]
    puzzle, solution = deal.finish(choice.choose_deal("samegame", seed, preset=preset))
    deal.finish(coach.par(play.Game(puzzle)))
    times.append(process_time())
    for question, link in (coach.Coach.hints, in_progress), (coach.Coach.review, finished):
        adviser = coach.Coach()
        adviser.learn(play.Game(puzzle, solution))
        list(question(adviser, play.Game.from_link(link)))
        times.append(process_time())
    print(json.dumps([times[1] - times[0], times[2] - times[1], times[3] - times[2]]))
