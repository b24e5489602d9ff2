//! Randomised singular value decomposition.
