//! General learners that know nothing of tagging.

pub mod dense;
pub mod examples;
pub mod hdp;
pub mod ib1;
pub mod igtree;
mod information;
pub mod linear;
pub mod logit;
pub mod scorer;
pub mod selection;
pub mod softmax;
pub mod svd;
pub mod tree;
pub mod wpgma;
