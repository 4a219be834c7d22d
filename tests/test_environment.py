"""The Gymnasium extra. Pyodide has neither Gymnasium nor NumPy, so there these are skipped."""

import re
from pathlib import Path

import pytest

import pygrid

gymnasium = pytest.importorskip("gymnasium")

LETTERS = str.maketrans("123456789", "RGBYPOCMW")
SMALL = {
    "SameGame": {"size": (5, 4), "colors": 3, "random": True, "rules": "shifter"},
    "BlockParty": {"grade": 1},
    "Party": {"swaps": 3},
}


def make_env(title, **options):
    return gymnasium.make(f"pygrid.environment:pygrid/{title}-v0", **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("title", SMALL)
def test_gymnasium_finds_no_fault(title):
    from gymnasium.utils.env_checker import check_env

    check_env(make_env(title, **SMALL[title]).unwrapped)


@pytest.mark.parametrize("title", SMALL)
def test_an_episode_is_the_game(title):
    env = make_env(title, **SMALL[title])
    (observation, info), rewards, is_over = env.reset(seed=1), 0, False
    game = env.unwrapped.game.copy()
    env.action_space.seed(1)
    while not is_over:
        allowed = {env.unwrapped.move_for(action) for action in info["action_mask"].nonzero()[0]}
        assert allowed == set(game.legal_moves())
        assert (env.unwrapped.action_masks() == info["action_mask"]).all()
        source = (observation,) if observation.ndim == 2 else (observation[:2], "blockparty")
        board = pygrid.read(*source, empty=0).board
        assert [each.board for each in pygrid.read_all(*source, empty=0)] == [board]
        assert [row.translate(LETTERS) for row in board.rows()] == game.board.rows()
        assert board.rows("shape") == game.board.rows("shape")
        action = env.action_space.sample(info["action_mask"])
        observation, reward, is_over, is_truncated, info = env.step(action)
        assert (reward, is_truncated, info["illegal"]) == (
            game.play(env.unwrapped.move_for(action)),
            False,
            False,
        )
        rewards += reward
    assert (game.is_over(), info["score"], info.get("swaps_left")) == (True, rewards, game.swaps_left)


def test_partys_observation_shows_the_next_row():
    env = make_env("Party", swaps=3)
    observation, info = env.reset(seed=1)
    while info["action_mask"].any():
        colors, shapes = observation[2:, 0] - 1
        shown = [("RGBYPOCMW"[color], "OSTDXH"[shape]) for color, shape in zip(colors, shapes, strict=True)]
        assert (tuple(shown), observation[2:, 1:].any()) == (env.unwrapped.game.upcoming, False)
        observation, *_, info = env.step(info["action_mask"].argmax())


def test_survivals_observation_shows_the_next_column():
    env = make_env("SameGame", preset="survival")
    observation, info = env.reset(seed=1)
    while info["action_mask"].any():
        assert observation in env.observation_space
        shown = "".join(map(str, observation[1, :, -1])).lstrip("0").translate(LETTERS)
        assert list(shown) == [tile.color for tile in env.unwrapped.game.upcoming]
        assert not observation[1, :, :-1].any()
        observation, *_, info = env.step(info["action_mask"].argmax())
    with pytest.raises(pygrid.MalformedError, match="continuous"):
        make_env("SameGame", boards=[pygrid.read("RR"), pygrid.read("RR", rules="continuous")])


def test_a_board_of_the_set_can_be_chosen():
    boards = pygrid.read_all("RR\nGG\n\nRG\nRG\n\nGG\nGR")
    env = make_env("SameGame", boards=boards)
    for number, game in enumerate(boards):
        assert env.reset(options={"board": number})[1]["board"] == number
        assert (env.unwrapped.game.board, env.step(0)[-1]["board"]) == (game.board, number)
    for seed in range(5):
        assert boards[env.reset(seed=seed)[1]["board"]].board == env.unwrapped.game.board
    for number in -1, 3:
        with pytest.raises(pygrid.MalformedError, match="from 0 to 2"):
            env.reset(options={"board": number})
    with pytest.raises(pygrid.MalformedError, match="no board to choose"):
        make_env("SameGame", random=True).reset(options={"board": 0})


@pytest.mark.parametrize("options", [{"bord": 1}, {"board": 0, "bord": 1}])
def test_reset_names_an_unknown_option(options):
    env = make_env("SameGame", boards=[pygrid.read("RR")])
    with pytest.raises(pygrid.MalformedError, match="no option 'bord'"):
        env.reset(options=options)


def test_a_seed_repeats_its_episodes():
    env = make_env("SameGame", random=True)
    runs = [[env.reset(seed=seed)[0].tolist(), env.reset()[0].tolist()] for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]
    assert runs[0][0] != runs[0][1]


def test_an_action_is_a_cell_of_the_observation_and_an_illegal_one_is_wasted():
    env = make_env("SameGame", boards=[pygrid.read(["7..", "799"])], render_mode="ansi")
    observation, info = env.reset()
    assert (observation.tolist(), info["action_mask"].tolist()) == (
        [[1, 0, 0], [1, 2, 2]],
        [0, 0, 0, 1, 1, 0],
    )
    after, *outcome, info = env.step(1)
    assert (after.tolist(), outcome, info["illegal"]) == (observation.tolist(), [0, False, False], True)
    assert env.step(0)[0].tolist() == [[0, 0, 0], [2, 2, 0]]
    assert env.render() == "...\n99.\n"
    with pytest.raises(pygrid.MalformedError, match="from 0 to 5"):
        env.step(6)
    assert env.reset()[0].tolist() == observation.tolist()


def test_moves_and_actions_are_not_mixed_up():
    env = gymnasium.make("pygrid.environment:pygrid/SameGame-v0", size=(4, 3), random=True).unwrapped
    assert env.move_for(env.action_for([2, 1])) == (2, 1)
    for cell in (0, 0), (2, 5):
        with pytest.raises(pygrid.IllegalMoveError, match="off the board"):
            env.action_for(cell)
    with pytest.raises(TypeError, match="action_for"):
        env.step((1, 1))
    with pytest.raises(pygrid.MalformedError, match="reset"):
        gymnasium.make("pygrid.environment:pygrid/SameGame-v0", seed=1)


def test_a_picture_tells_every_tile_apart():
    board = pygrid.read("RGBYPO.RGRGR\n\nOOOOOO.STDXH", "blockparty")
    env = make_env("BlockParty", boards=[board], render_mode="rgb_array")
    env.reset()
    picture = env.render()
    assert len({picture[:, x : x + 16].tobytes() for x in range(0, picture.shape[1], 16)}) == 12


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"boards": []}, "one or more"),
        ({"boards": [pygrid.read("RR"), pygrid.read("RRR")]}, "one size"),
        ({"boards": [pygrid.read("RG", "blockparty")]}, "of samegame"),
        ({"boards": [pygrid.read("RR")], "colors": 3}, "no 'colors'"),
    ],
)
def test_boards_that_make_no_environment(options, cause):
    with pytest.raises(pygrid.MalformedError, match=cause):
        make_env("SameGame", **options)


def test_the_manuals_example_runs():
    manual = (Path(__file__).parent.parent / "docs/programs/library.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names := {})
    assert names["env"].unwrapped.game.is_over()
