"""Readroom's engine. The public interface is `readroom.api`."""

import os

__version__ = "0.5.0"

# ONNX Runtime sends telemetry unless this is set before its import. Python runs this file
# before any other module of the engine, and only the engine imports ONNX Runtime.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
