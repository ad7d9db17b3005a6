//! Sorts a runner's arguments by what they do to the set of tests.

/// A runner's options. Each list holds space-separated entries; an entry is its spellings joined by `|`, the first
/// being the one we report, and ends in `=` if it takes a value.
#[derive(Clone, Copy)]
pub(super) struct Options {
    /// They drop tests, or load other settings that may.
    pub filters: &'static str,
    /// They add tests.
    pub additions: &'static str,
    /// With them, no test runs.
    pub inert: &'static str,
    pub stops_at_failure: &'static str,
    /// Others that the caller asks about, or whose value must not be taken for a path.
    pub others: &'static str,
}

impl Options {
    pub const NONE: Self =
        Self { filters: "", additions: "", inert: "", stops_at_failure: "", others: "" };
}

#[derive(Default)]
pub(super) struct Arguments<'a> {
    pub filters: Vec<String>,
    pub additions: Vec<String>,
    pub inert: bool,
    pub stops_at_failure: bool,
    pub others: Vec<(&'static str, &'a str)>,
    pub operands: Vec<Operand<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub text: &'a str,
    /// It follows an option that we do not know, and may be that option's value.
    pub doubtful: bool,
}

#[derive(Clone, Copy)]
enum Effect {
    Filter,
    Addition,
    Inert,
    Stop,
    Other,
}

#[derive(Clone, Copy)]
struct Known {
    effect: Effect,
    name: &'static str,
    takes_value: bool,
}

impl<'a> Arguments<'a> {
    pub fn parse(options: Options, args: &[&'a str]) -> Self {
        let mut parsed = Self::default();
        let mut args = args.iter().copied();
        let mut doubtful = false;
        while let Some(arg) = args.next() {
            let after_unknown = std::mem::take(&mut doubtful);
            let (name, value) =
                arg.split_once('=').map_or((arg, None), |(name, value)| (name, Some(value)));
            if !arg.starts_with('-') {
                parsed.operands.push(Operand { text: arg, doubtful: after_unknown });
            } else if let Some(known) = look_up(options, name) {
                parsed
                    .add(known, value.or_else(|| known.takes_value.then(|| args.next()).flatten()));
                doubtful = matches!(known.effect, Effect::Stop)
                    && name.starts_with("--")
                    && value.is_none()
                    && !known.takes_value;
            } else if arg.starts_with("--") {
                doubtful = value.is_none() && arg != "--";
            } else {
                // Short options joined together, as in `-xvk name`.
                for (at, letter) in arg.char_indices().skip(1).take(8) {
                    let Some(known) = look_up(options, &format!("-{letter}")) else { continue };
                    if known.takes_value {
                        parsed.add(
                            known,
                            Some(&arg[at + 1..])
                                .filter(|rest| !rest.is_empty())
                                .or_else(|| args.next()),
                        );
                        break;
                    }
                    parsed.add(known, None);
                }
            }
        }
        parsed
    }

    fn add(&mut self, known: Known, value: Option<&'a str>) {
        let spelled =
            value.map_or_else(|| known.name.to_owned(), |value| format!("{} {value}", known.name));
        match known.effect {
            Effect::Other => self.others.push((known.name, value.unwrap_or_default())),
            _ if matches!(value, Some("" | "false")) => {}
            Effect::Filter => self.filters.push(spelled),
            Effect::Addition => self.additions.push(spelled),
            Effect::Inert => self.inert = true,
            Effect::Stop => self.stops_at_failure = true,
        }
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.others.iter().filter(move |(known, _)| *known == name).map(|(_, value)| *value)
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.values(name).last()
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub fn words(&self) -> Vec<&'a str> {
        self.operands.iter().map(|operand| operand.text).collect()
    }

    /// Removes the first operand if it is one of `words`.
    pub fn take_subcommand(&mut self, words: &[&str]) -> bool {
        let found = self.operands.first().is_some_and(|first| words.contains(&first.text));
        self.operands.drain(..usize::from(found));
        found
    }
}

fn look_up(options: Options, spelling: &str) -> Option<Known> {
    let lists = [
        (Effect::Filter, options.filters),
        (Effect::Addition, options.additions),
        (Effect::Stop, options.stops_at_failure),
        (Effect::Other, options.others),
        (Effect::Inert, options.inert),
        (Effect::Inert, "--help --version"),
    ];
    let mut entries = lists
        .into_iter()
        .flat_map(|(effect, list)| list.split_ascii_whitespace().map(move |entry| (effect, entry)));
    entries.find_map(|(effect, entry)| {
        let mut spellings = entry.trim_end_matches('=').split('|');
        let name = spellings.clone().next()?;
        spellings.any(|known| known == spelling).then_some(Known {
            effect,
            name,
            takes_value: entry.ends_with('='),
        })
    })
}
