"""What all screens are made of. These are plain models, which take keys in order and give lines to draw."""
