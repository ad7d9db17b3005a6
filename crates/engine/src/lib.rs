//! The pure decision behind chainward: gates, evidence, workflows and runs.
