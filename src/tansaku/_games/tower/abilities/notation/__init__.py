"""Reading a skill's row as a sheet has it: its columns, and its effect text (T30 to T33)."""
