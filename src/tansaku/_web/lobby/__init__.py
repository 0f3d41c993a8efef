"""The lobby's API, for the host's link alone. Files come as bytes: nothing here names a path."""
