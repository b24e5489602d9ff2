//! Softmax regression.
