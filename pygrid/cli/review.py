"""What `pygrid review` prints."""

import json
from dataclasses import asdict

from pygrid import library
from pygrid.cli import output
from pygrid.play import Game
from pygrid.stars import goes_by_swaps


def print_review(game: Game, *, as_json: bool) -> None:
    review = library.review(game)
    if as_json:
        output.print_json(game, {key: value for key, value in asdict(review).items() if value is not None})
        return
    output.print_game(game, game.board)
    print(f"Par:   {review.par}")
    goals = f", for scores of {', '.join(map(str, review.goals))}" if review.goals else ""
    print(f"Stars: {review.stars} of 3{goals}")
    for mistake in review.mistakes:
        unit = ("star" if goes_by_swaps(game) else "point") + "s" * (mistake.cost != 1)
        print(f"\nMove {mistake.after + 1} cost {mistake.cost} {unit}. {mistake.reason}")
        print(f"Better, for {mistake.score}: {json.dumps(mistake.line, separators=(',', ':'))}")
