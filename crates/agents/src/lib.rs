//! Hook payloads, replies and settings of each coding agent.
