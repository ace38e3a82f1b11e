"""Takes the values of mentions: `pieces` reads a passage, and `pairing` ties numbers to names."""
