//! Dense vector arithmetic.
