"""Running small functions on a GPU thousands of times a second, from many threads."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save
from torch import Tensor

Array = NDArray[Any]
# A net's parameters. Each is a stack of matrices, which is what the optimiser works on.
Weights = dict[str, Tensor]

HAS_GPU: bool = torch.cuda.is_available()
DEVICE = torch.device("cuda" if HAS_GPU else "cpu")
# Half precision is slow on a CPU.
HALF = torch.float16 if HAS_GPU else torch.float32
BRAIN_FLOAT = torch.bfloat16 if HAS_GPU else torch.float32


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with its small operations fused if there is a GPU."""
    fused: Callable[..., Any] = torch.compile(function, dynamic=False, disable=not HAS_GPU)
    return fused


class Graph:
    """A function of arrays whose shapes never change.

    On a GPU it is recorded once as a CUDA graph, and replayed on a stream of its own. Recording
    calls it on `examples`, and no other thread may use the GPU meanwhile.
    """

    def __init__(
        self, function: Callable[..., Any], examples: Sequence[Array], *, urgent: bool = False
    ) -> None:
        self.function = function
        if not HAS_GPU:
            return
        self.stream = torch.cuda.Stream(priority=-int(urgent))
        self.staged = [torch.from_numpy(example).pin_memory() for example in examples]
        self.inputs = [staged.to(DEVICE) for staged in self.staged]
        self.copied = torch.cuda.Event()
        self.graph = torch.cuda.CUDAGraph()
        torch.cuda.synchronize()
        with self.in_order():
            function(*self.inputs)
        with torch.cuda.graph(self.graph, stream=self.stream):
            self.output = function(*self.inputs)

    def in_order(self) -> AbstractContextManager[object]:
        """A context for calling the graph, and for any work that must follow the call."""
        return torch.cuda.stream(self.stream) if HAS_GPU else nullcontext()

    def __call__(self, *arrays: Array) -> Any:
        """Starts the function. Its output lasts until the next call."""
        if not HAS_GPU:
            return self.function(*map(torch.from_numpy, arrays))
        self.copied.synchronize()
        for array, staged, tensor in zip(arrays, self.staged, self.inputs, strict=True):
            np.copyto(staged.numpy(), array)
            tensor.copy_(staged, non_blocking=True)
        self.copied.record()
        self.graph.replay()
        return self.output


class Workers:
    """Threads that make data until they are told to stop, or until the `with` block ends."""

    def __init__(self, count: int) -> None:
        self.stop = threading.Event()
        self.pool = ThreadPoolExecutor(count)
        self.futures: list[Future[None]] = []

    def start(self, work: Callable[..., None], *args: object) -> None:
        self.futures.append(self.pool.submit(work, *args))

    def wait(self) -> None:
        """Pauses for a moment, and raises any error that has ended a thread."""
        time.sleep(0.002)
        for future in self.futures:
            if future.done():
                future.result()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self.pool.shutdown()


def seed() -> int:
    return int.from_bytes(os.urandom(8), "little")


def write(path: Path, tensors: Weights, metadata: dict[str, str]) -> None:
    """Replaces the safetensors file at `path` in one step, so that no reader sees half of it."""
    partial = path.with_name(path.name + ".partial")
    tensors = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    partial.write_bytes(save(tensors, metadata))
    partial.replace(path)
