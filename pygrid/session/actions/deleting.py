"""The actions that delete games and packs."""

from functools import partial

from pygrid.errors import StorageError
from pygrid.session import attempts, friends, packs, store
from pygrid.session.actions.opening import refresh
from pygrid.session.actions.scope import ActionScope, HandlerResult
from pygrid.session.actions.starting import free_play
from pygrid.session.messages import (
    Action,
    ChooseGame,
    DeletePack,
    PlainAction,
)
from pygrid.session.schema import (
    moves_of,
)
from pygrid.session.store import ASIDE, CACHE, DEFAULT_GAME, INDEX, PACKS, PUZZLES, RUSH, UNSAVED
from pygrid.session.transaction import Transaction, transact
from pygrid.words import _


async def delete_game(scope: ActionScope, action: ChooseGame) -> HandlerResult:
    async def delete(transaction: Transaction) -> None:
        if saved := await transaction.game(action["game"]):
            if saved.attempt["owner"] == "sender":
                friends.remove(saved.puzzle, moves_of(saved.attempt))
            else:
                attempts.delete(saved)
            attempts.keep_history(saved.puzzle, "empty" + scope.context["id"])

    await transact(delete)
    return await _after_deletion(scope, action)


async def delete_pack(scope: ActionScope, action: DeletePack) -> HandlerResult:
    await transact(partial(packs.delete, key=action["pack"]))
    return await _after_deletion(scope, action)


async def _after_deletion(scope: ActionScope, action: Action) -> HandlerResult:
    """Show what is left after a deletion, and remove any link from the address bar.

    A reload would otherwise open the link again, and so restore what was deleted.
    """
    return (await refresh(scope, action))._replace(address="")


async def delete_all(scope: ActionScope, action: PlainAction) -> HandlerResult:
    if (
        await store.write(delete=[PUZZLES, PACKS, RUSH, DEFAULT_GAME, INDEX, CACHE, ASIDE, UNSAVED])
        != "saved"
    ):
        raise StorageError(_("nothing could be deleted, because this browser's storage isn't answering"))
    return (await free_play(scope._replace(tab=None), action))._replace(
        address="", is_default=True, redo_games=[]
    )
