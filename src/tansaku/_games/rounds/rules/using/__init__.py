"""Rules for using a power: paying for it, aiming it, and carrying out its effects (R20, R27, R29)."""
