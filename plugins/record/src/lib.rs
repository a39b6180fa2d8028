//! Traces of matches.
