"""What the words of a group's criticals say, and whether the tracker has understood them."""
