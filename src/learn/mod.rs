//! General learners that know nothing of tagging.
