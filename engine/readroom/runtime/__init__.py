"""Model packs, devices and ONNX Runtime."""
