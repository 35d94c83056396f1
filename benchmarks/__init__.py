"""Speed, as ratios within one run. Each module exits with 0 if its targets hold."""
