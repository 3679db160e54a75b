"""The AlphaZero example, with its self-play spread over Ray actors.

python alphazero_ray.py --actors 8                   # on this machine
python alphazero_ray.py --actors 200 --address auto  # on the cluster that this machine is in
"""

import os

import ray
import torch

import alphazero
import quoridor_engine as qe


class Player:
    """Plays games on one core. Only weights and arrays cross the network."""

    def __init__(self) -> None:
        torch.set_num_threads(1)
        self.net = alphazero.Net()

    def play(self, weights: dict[str, torch.Tensor], games: int, seed: int) -> qe.Samples:
        self.net.load_state_dict(weights)
        return alphazero.play(self.net, games, seed)


def main() -> None:
    flags = alphazero.parser(__doc__)
    flags.add_argument("--actors", type=int, default=2, help="processes that play games")
    flags.add_argument("--address", default="local", help="a Ray cluster to join")
    options = flags.parse_args()
    if not 1 <= options.actors <= options.games:
        flags.error("--actors must be from 1 to the number of --games")

    # Other machines need not have the example, so its code travels with the actors.
    ray.cloudpickle.register_pickle_by_value(alphazero)
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    local = {"num_cpus": options.actors, "include_dashboard": False}
    ray.init(options.address, **(local if options.address == "local" else {}))
    try:
        # An actor that is lost with its machine is started again, and its games are replayed.
        remote = ray.remote(num_cpus=1, max_restarts=3, max_task_retries=3)(Player)
        players = [remote.remote() for _ in range(options.actors)]

        def play(net: alphazero.Net, games: int, seed: int) -> qe.Samples:
            weights, count = ray.put(net.state_dict()), len(players)
            shares = [
                player.play.remote(weights, (games + index) // count, seed * count + index)
                for index, player in enumerate(players)
            ]
            return alphazero.join(ray.get(shares))

        alphazero.train(options, play)
    finally:
        ray.shutdown()


if __name__ == "__main__":
    main()
