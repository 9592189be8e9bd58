"""Echo audits and comparisons."""

from readroom.echo.scores import Comparison, compare_graphs

__all__ = ["Comparison", "compare_graphs"]
