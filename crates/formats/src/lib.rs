//! Reads every config format that chainward knows into one policy.
