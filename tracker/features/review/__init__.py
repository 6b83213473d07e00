"""Looking back on fights: the replay, the statistics and the reports."""
