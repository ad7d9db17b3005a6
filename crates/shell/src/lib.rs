//! Reads Bash text into the commands it runs and the paths they touch.
