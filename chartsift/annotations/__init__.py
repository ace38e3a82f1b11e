"""Gold standards: eHOST, brat and plain tables; scores and agreement."""
