"""A network as ONNX, for one board size and any batch size."""

import warnings

import torch

from kaname.backends.torch.module import TorchNetwork
from kaname.files import PathLike, replacing
from kaname.net.graph import Network


def export_onnx(network: Network, path: PathLike, width: int, height: int) -> None:
    """Inputs and outputs are `TorchNetwork`'s."""
    network.extents(width, height)
    example = torch.zeros(2, height, width, network.planes), torch.zeros(2, network.features)
    inputs, outputs = ["planes", "features"], list(network.outputs)
    with replacing(path) as scratch, warnings.catch_warnings():
        warnings.simplefilter(
            "ignore"
        )  # the tracer warns that the board size is fixed, as is meant
        torch.onnx.export(
            TorchNetwork(network).eval(),
            example,
            str(scratch),
            input_names=inputs,
            output_names=outputs,
            dynamic_axes={name: {0: "batch"} for name in inputs + outputs},
            dynamo=False,
        )
