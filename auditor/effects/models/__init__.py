"""Programs whose effects take more than data to tell. An entry names its function: `model: copying.copy`."""
