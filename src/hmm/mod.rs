//! A bigram hidden Markov model over a sparse lattice. Numbers only.
