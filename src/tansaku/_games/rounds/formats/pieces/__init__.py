"""Reads and writes D&D 5e pieces for CCFOLIA and Udonarium."""
