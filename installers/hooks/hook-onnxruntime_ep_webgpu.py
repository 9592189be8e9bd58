"""The provider is a library that ONNX Runtime loads by path."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("onnxruntime_ep_webgpu")
