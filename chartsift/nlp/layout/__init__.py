"""How a note is laid out: what the section detector, the sentence splitter and ConText build on."""
