"""Networks in torch.

Reading route: module and layers (the network), backend and turns (playing with it), kernels (faster
layers for training on a CPU), export (ONNX).
"""
