"""The parts of the GM's screen: each group of its keys with their actions, and the demo's tips."""
