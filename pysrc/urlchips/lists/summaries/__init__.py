"""What the rows come to together. Each summary is a collector for the pipeline."""
