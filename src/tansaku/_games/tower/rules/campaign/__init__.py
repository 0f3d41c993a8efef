"""Our supplement for a solo campaign (T39 to T44). Each part does nothing unless its switch is on."""
