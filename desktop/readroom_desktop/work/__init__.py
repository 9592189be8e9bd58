"""The threads and queues behind the `Workbench`."""
