branched_from: 2.0.0
