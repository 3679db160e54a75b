"""The command line of `python -m quoridor_engine.teacher`."""

import argparse
import math
import os
import sys
from pathlib import Path

import torch

from .._native import FastNet
from . import model, student
from .device import HAS_GPU
from .distil import Distiller, Student
from .learn import Plan, learn

# Each stage's help, and its default learning rate.
STAGES = {
    "imitate": ("Train the teacher, or a new one, on games of the fast net", 0.002),
    "learn": ("Train the teacher on its own games", 0.0008),
    "distil": ("Fit the fast net to the teacher, and write it to a new file", 0.001),
}


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a number above 0")
    return float(text)


def count(text: str) -> int:
    return int(positive(str(int(text))))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m quoridor_engine.teacher", description="Train a net with a teacher, on a GPU"
    )
    stages = parser.add_subparsers(dest="stage", required=True)
    threads = max(1, (os.cpu_count() or 1) - 1)
    for name, (about, rate) in STAGES.items():
        add = stages.add_parser(name, help=about, description=about).add_argument
        add("net", type=Path, help="the fast net, whose file also says which games to play")
        add("teacher", type=Path, help="the teacher's file")
        add("--minutes", type=positive, required=True, help="how long to train")
        add("--rate", type=positive, default=rate, help=f"the first learning rate (default {rate})")
        add("--threads", type=count, default=threads, help="the threads that play games")
        if name == "distil":
            widths = range(128, 2049, 128)
            add("--out", type=Path, required=True, help="a new folder for the fitted nets")
            add(
                "--width",
                type=int,
                nargs="+",
                choices=widths,
                metavar="N",
                help="the hidden units, in steps of 128; several widths give several nets",
            )
        else:
            sims = 400 if name == "imitate" else 256
            add("--sims", type=count, default=sims, help=f"simulations a move (default {sims})")
    return parser.parse_args()


def run(args: argparse.Namespace) -> None:
    net, seconds = FastNet(args.net), 60 * args.minutes
    if args.stage != "imitate" and not args.teacher.exists():
        raise ValueError(f"there is no teacher at {args.teacher}; the stage `imitate` makes one")
    if not HAS_GPU:
        print("warning: there is no CUDA GPU, so this will learn very slowly", file=sys.stderr)
    if args.stage != "distil":
        imitates = args.stage == "imitate"
        learn(net, Plan(args.teacher, seconds, args.rate, args.sims, args.threads, imitates))
        return
    teacher, students = model.load(args.teacher), []
    for width in dict.fromkeys(args.width or [None]):
        weights, board = student.load(args.net, width)
        path = args.out / f"net-{weights['input'].shape[-1]}.safetensors"
        if path.exists():
            raise ValueError(f"{path} exists, and is not overwritten")
        students.append(Student(path, weights, board, args.rate))
    args.out.mkdir(parents=True, exist_ok=True)
    Distiller(teacher, students).run(seconds, args.threads)
    print(f"Play the net with mcts:net={students[0].path}")


def main() -> None:
    args = arguments()
    # The cores are for playing games.
    torch.set_num_threads(1)
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    try:
        run(args)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
