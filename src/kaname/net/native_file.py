"""Kaname's own network file: safetensors, with the graph and its training as JSON in the metadata."""

import json
from dataclasses import asdict

import numpy as np
import safetensors
import safetensors.numpy

from kaname.errors import NetworkError
from kaname.files import PathLike, write_file
from kaname.net.graph import Layer, Network

FORMAT = 1
SUFFIX = ".safetensors"
_TABLE = "table:"


def save_network(network: Network, path: PathLike, *, half: bool = False) -> None:
    """`half` stores 16-bit weights, which halves the file. They are run as 32-bit either way."""
    description = {
        "format": FORMAT,
        "planes": network.planes,
        "features": network.features,
        "layers": [asdict(layer) for layer in network.layers],
        "outputs": network.outputs,
        "version": network.version,
        "score_scales": network.score_scales,
        "board": network.board,
        "training": network.training,
        "game": network.game,
        "policy_by": network.policy_by,
        "search": network.search,
    }
    kind = np.float16 if half else np.float32
    tensors = {name: np.ascontiguousarray(weight, kind) for name, weight in network.weights.items()}
    tensors |= {
        _TABLE + name: np.ascontiguousarray(table) for name, table in network.tables.items()
    }
    write_file(path, safetensors.numpy.save(tensors, {"kaname": json.dumps(description)}))


def is_safetensors(data: bytes) -> bool:
    return data[4:9] == b"\0\0\0\0{"


def parse_native(data: bytes, name: str) -> Network:
    try:
        tensors = safetensors.numpy.load(data)
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        if "kaname" not in (header.get("__metadata__") or {}):
            raise NetworkError("a safetensors file, but not a Kaname network")
        found = json.loads(header["__metadata__"]["kaname"])
        if found["format"] != FORMAT:
            raise NetworkError(f"network format {found['format']} needs a newer Kaname")
        layers = [
            Layer(
                str(layer["name"]), str(layer["op"]), tuple(layer["inputs"]), dict(layer["options"])
            )
            for layer in found["layers"]
        ]
        network = Network(
            name,
            int(found["planes"]),
            int(found["features"]),
            layers,
            {
                key: tensor.astype(np.float32)
                for key, tensor in tensors.items()
                if not key.startswith(_TABLE)
            },
            {role: str(layer) for role, layer in found["outputs"].items()},
            int(found["version"]),
            tuple(float(found["score_scales"][index]) for index in range(6)),
            None if found["board"] is None else (int(found["board"][0]), int(found["board"][1])),
            dict(found["training"]),
            str(found.get("game", "go")),
            str(found.get("policy_by", "form")),
            {
                key.removeprefix(_TABLE): tensor
                for key, tensor in tensors.items()
                if key.startswith(_TABLE)
            },
            {str(setting): float(value) for setting, value in found.get("search", {}).items()},
        )
    except (
        safetensors.SafetensorError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ):
        raise NetworkError("the file is truncated or damaged") from None
    if not all(
        np.isfinite(weight).all()
        for weight in (*network.weights.values(), *network.tables.values())
    ):
        raise NetworkError("some weights are not finite numbers")
    return network
