"""Networks in torch: module (the layers), kernels (faster ones for training), export (ONNX)."""
