"""Takes the values of mentions: `pieces` cuts a `passage` up, and `walks` ties numbers to names."""
