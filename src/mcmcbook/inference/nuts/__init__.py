"""The No-U-Turn sampler: its kernel, its steps, and the warm-up that tunes them."""
