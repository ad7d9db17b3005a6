//! The recipes of a Makefile or justfile, read just far enough to see which commands a target runs.

use std::collections::HashMap;

use crate::Files;

pub const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
pub const JUSTFILES: [&str; 3] = ["justfile", "Justfile", ".justfile"];

/// Variables may refer to each other, so one line gets this many substitutions and no more.
const MOST_SUBSTITUTIONS: usize = 32;

#[derive(Default)]
pub struct Recipes {
    variables: HashMap<String, String>,
    recipes: HashMap<String, Recipe>,
}

#[derive(Default)]
struct Recipe {
    parameters: Vec<String>,
    prerequisites: Vec<String>,
    lines: Vec<String>,
}

impl Recipes {
    /// The recipes of the first of `names` that exists in `dir`.
    pub fn at(files: &dyn Files, dir: &str, names: &[&str]) -> Option<Self> {
        names.iter().find_map(|name| Some(Self::parse(name, &files.text(dir, name)?)))
    }

    pub fn parse(file_name: &str, text: &str) -> Self {
        let is_just = JUSTFILES.contains(&file_name);
        let mut file = Self::default();
        file.set("MAKE", "make");
        let mut targets: Vec<&str> = Vec::new();
        let text = text.replace("\r\n", "\n").replace("\\\n", " ");
        for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
            let mut command = line;
            if !line.starts_with('\t') && (!is_just || !line.starts_with(' ')) {
                let line = line.split(" #").next().unwrap_or(line);
                let Some((head, rest)) =
                    line.split_once(':').filter(|(head, rest)| is_rule(head, rest, is_just))
                else {
                    file.assign(line, is_just);
                    continue;
                };
                let prerequisites;
                (prerequisites, command) = rest.split_once(';').unwrap_or((rest, ""));
                targets = head.trim_start_matches('@').split_whitespace().take(16).collect();
                let parameters =
                    if is_just { targets.split_off(targets.len().min(1)) } else { Vec::new() };
                for target in &targets {
                    let recipe = file.recipes.entry((*target).to_owned()).or_default();
                    recipe
                        .prerequisites
                        .extend(prerequisites.split_whitespace().map(str::to_owned));
                    recipe.parameters = parameters
                        .iter()
                        .map(|name| name.trim_start_matches(['*', '+', '$']).to_owned())
                        .collect();
                }
            }
            let command = command.trim().trim_start_matches(['@', '-', '+']);
            for target in targets.iter().filter(|_| !command.is_empty()) {
                file.recipes
                    .entry((*target).to_owned())
                    .or_default()
                    .lines
                    .push(command.to_owned());
            }
        }
        file
    }

    fn assign(&mut self, line: &str, is_just: bool) {
        let Some((left, value)) = line.split_once('=') else { return };
        let name =
            left.trim_end_matches([':', '?', '+', ' ', '\t']).trim_start_matches("export ").trim();
        let value = if is_just { value.trim().trim_matches(['"', '\'']) } else { value.trim() };
        match self.variables.get_mut(name) {
            Some(known) if left.ends_with('+') => known.extend([" ", value]),
            _ => self.set(name, value),
        }
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.variables.insert(name.to_owned(), value.to_owned());
    }

    pub fn has(&self, target: &str) -> bool {
        self.recipes.contains_key(target)
    }

    /// Gives a just recipe its arguments. The last parameter takes all that remain.
    pub fn bind(&mut self, target: &str, arguments: &[&str]) {
        let parameters =
            self.recipes.get(target).map(|recipe| recipe.parameters.clone()).unwrap_or_default();
        for (index, parameter) in parameters.iter().enumerate() {
            let (name, default) = parameter.split_once('=').unwrap_or((parameter, ""));
            let count = if index + 1 == parameters.len() { arguments.len() } else { 1 };
            let given =
                arguments.iter().skip(index).take(count).copied().collect::<Vec<_>>().join(" ");
            self.set(
                name,
                if given.is_empty() { default.trim_matches(['"', '\'']) } else { &given },
            );
        }
    }

    /// The command lines of a target and of all that it depends on, with variables filled in.
    pub fn commands(&self, target: &str) -> Vec<String> {
        let mut targets = vec![target];
        let mut commands = Vec::new();
        for index in 0..64 {
            let Some(target) = targets.get(index) else { break };
            let Some(recipe) = self.recipes.get(*target) else { continue };
            commands.extend(recipe.lines.iter().map(|line| self.expand(line)));
            for name in recipe.prerequisites.iter().take(64) {
                if !targets.contains(&name.as_str()) {
                    targets.push(name);
                }
            }
        }
        commands
    }

    fn expand(&self, line: &str) -> String {
        let mut line = line.to_owned();
        for _ in 0..MOST_SUBSTITUTIONS {
            let reference =
                [("$(", ")"), ("${", "}"), ("{{", "}}")].into_iter().find_map(|(open, close)| {
                    let start = line.rfind(open)?;
                    let end = start + line[start..].find(close)?;
                    Some((
                        start..end + close.len(),
                        self.variables.get(line[start + 2..end].trim()),
                    ))
                });
            let Some((range, value)) = reference else { break };
            line.replace_range(range, value.map_or("", String::as_str));
        }
        line
    }
}

fn is_rule(head: &str, rest: &str, is_just: bool) -> bool {
    !rest.trim_start_matches(':').starts_with('=') && (is_just || !head.contains('='))
}
