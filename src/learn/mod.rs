//! General learners that know nothing of tagging.

pub mod dense;
pub mod softmax;
pub mod svd;
