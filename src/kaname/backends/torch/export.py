"""A network as ONNX, for one board size and any batch size."""

import warnings

import torch

from kaname.backends.torch.module import TorchNetwork
from kaname.files import PathLike, replacing
from kaname.net.graph import Network

_EXAMPLE_BATCH = 2  # with one, the tracer might take the batch's size to be fixed


def export_onnx(network: Network, path: PathLike, width: int, height: int) -> None:
    """Inputs and outputs are `TorchNetwork`'s."""
    network.extents(width, height)
    planes = torch.zeros(_EXAMPLE_BATCH, height, width, network.planes)
    features = torch.zeros(_EXAMPLE_BATCH, network.features)
    inputs = ["planes", "features"]
    outputs = list(network.outputs)
    with replacing(path) as scratch, warnings.catch_warnings():
        warnings.simplefilter(
            "ignore"
        )  # the tracer warns that the board size is fixed, as is meant
        torch.onnx.export(
            TorchNetwork(network).eval(),
            (planes, features),
            str(scratch),
            input_names=inputs,
            output_names=outputs,
            dynamic_axes={name: {0: "batch"} for name in inputs + outputs},
            dynamo=False,
        )
