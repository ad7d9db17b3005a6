//! Tests on real folders and real git repositories.

mod discovery;
mod git;
mod ignore;
mod journal;
mod paths;
mod recovery;
mod sandbox;
mod scans;
mod skills;
