from tracker.cli.launch import launch

launch()
