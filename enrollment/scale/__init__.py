"""`benchmark_scale`: HR's work in a made-up company of any size."""
