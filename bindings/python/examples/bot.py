"""A bot that beats `greedy`: quoridor match bot.py greedy"""

from quoridor_engine import Game


def choose(game: Game) -> str:
    me, rival = game.to_move, game.next_to_move

    def lead(later: Game) -> float:
        walls = later.walls_left(me) - later.walls_left(rival)
        return later.distance(rival) - later.distance(me) + walls / 2

    def lead_after_reply(move: str) -> float:
        later = game.after(move)
        return min((lead(later.after(reply)) for reply in later.legal_moves()), default=100)

    promising = sorted(game.legal_moves(), key=lambda move: -lead(game.after(move)))[:5]
    return max(promising, key=lead_after_reply)
