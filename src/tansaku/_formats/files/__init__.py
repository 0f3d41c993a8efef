"""Reads bytes as text, JSON, XML or cells, within limits, before anything is known of their meaning."""
