"""Learns, calibrates and promotes the networks: `python run.py train --help`."""
