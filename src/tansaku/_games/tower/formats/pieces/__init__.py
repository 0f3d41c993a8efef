"""Reads and writes Arianrhod pieces for CCFOLIA and Udonarium."""
