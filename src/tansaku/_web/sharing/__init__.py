"""Letting friends reach a running server: over this Wi-Fi, or through a tunnel."""
