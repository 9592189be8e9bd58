from importlib.util import find_spec

# Without the `train` extra there is no training code to run.
collect_ignore_glob = [] if find_spec("torch") and find_spec("accelerate") else ["test_torch_*.py"]
