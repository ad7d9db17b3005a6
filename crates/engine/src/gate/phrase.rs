//! Selectors in words.

use std::fmt::{self, Display};

use super::{Criterion, PathPattern, PathUse, RunPattern, Selector, Side, ToolPattern};

/// Reads as the end of "deny ...".
impl Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Write(patterns) => write!(f, "writing {}", any_of(patterns)),
            Self::Read(patterns) => write!(f, "reading {}", any_of(patterns)),
            Self::Run(pattern) => pattern.fmt(f),
            Self::Intent(intents) => f.write_str(&any_of(intents)),
            Self::Tool(names) => write!(f, "calling {}", any_of(names)),
            Self::ToolOn(pattern) => pattern.fmt(f),
            Self::Unknown => f.write_str("running what cannot be read"),
        }
    }
}

impl Display for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Kind(kind) => write!(f, "{kind} files"),
            Self::Glob(glob) => f.write_str(glob),
            Self::Containing(text) => write!(f, "paths with `{text}`"),
            Self::Guarded(_) => f.write_str("chainward's own files"),
        }
    }
}

impl Display for RunPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("running")?;
        if !matches!(self.0.first(), Some(Criterion::Is(_) | Criterion::Named(_))) {
            f.write_str(" any program")?;
        }
        self.0.iter().try_for_each(|criterion| criterion.fmt(f))
    }
}

/// Reads as an addition to "running ...".
impl Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Is(lines) if lines == &["*"] => f.write_str(" any program"),
            Self::Is(names) | Self::Named(names) => write!(f, " `{}`", names.join("` or `")),
            Self::DoesWork => Ok(()),
            Self::PipedFrom(names) => write!(f, " piped from {}", any_of(names)),
            Self::PipelineOf(names) => write!(f, " in a pipeline that {} starts", any_of(names)),
            Self::RunBy(names) => write!(f, " through {}", any_of(names)),
            Self::CodeFrom(names) => write!(f, " on code from {}", any_of(names)),
            Self::Args(pattern) => write!(f, " with arguments /{pattern}/"),
            Self::Text(pattern) => write!(f, " on text /{pattern}/"),
            Self::ArgsOver(bytes) => write!(f, " with over {bytes} bytes of arguments"),
            Self::NestedOver(depth) => write!(f, " inside more than {depth} wrappers"),
            Self::Touches(path) => write!(f, " {path}"),
            Self::Risks(risks) => write!(f, " where it risks {}", any_of(risks)),
        }
    }
}

impl Display for ToolPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "calling {}", any_of(&self.names))?;
        self.subject.iter().try_for_each(|pattern| write!(f, " on /{pattern}/"))?;
        self.touches.iter().try_for_each(|path| write!(f, " {path}"))
    }
}

impl Display for PathUse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = match self.side {
            Side::Inside => "on a path inside",
            Side::OutsideRead => "to read outside",
            Side::OutsideWrite => "to write outside",
        };
        write!(f, "{side} {}", self.workspace.join(", "))
    }
}

fn any_of(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}
