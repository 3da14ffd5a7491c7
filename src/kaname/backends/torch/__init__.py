"""Networks in torch.

Reading route: module and layers (the network), backend (playing with it), kernels (faster layers
for training on a CPU), export (ONNX).
"""
