"""Timings, each side by side with a peer. Run them with `make bench`."""
