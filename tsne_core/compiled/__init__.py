"""What the compiled parts share: the decorator, threads and vector-friendly maths."""
