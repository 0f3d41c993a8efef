"""What a seat is shown of the tower."""
