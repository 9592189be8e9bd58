"""Readroom's window. It shows what the engine's public interface computes, and holds no clinical logic."""
