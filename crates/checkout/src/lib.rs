//! The journal, work-tree scans, git and skills on disk, for chainward.
