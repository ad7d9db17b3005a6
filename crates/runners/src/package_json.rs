//! The parts of a `package.json` that bear on tests.

use serde_json::Value;

use crate::{Files, path};

pub struct PackageJson(Value);

impl PackageJson {
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().map(Self)
    }

    pub fn at(files: &dyn Files, dir: &str) -> Option<Self> {
        Self::parse(&files.text(dir, "package.json")?)
    }

    pub fn name(&self) -> Option<&str> {
        self.0["name"].as_str()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.0["scripts"][name].as_str()
    }

    pub fn depends_on(&self, package: &str) -> bool {
        ["dependencies", "devDependencies"].iter().any(|list| self.0[list].get(package).is_some())
    }
}

/// The folders of the packages in the workspace around `dir`.
pub fn workspace_members(files: &dyn Files, dir: &str) -> Vec<String> {
    let members = |root: &str| {
        let patterns = patterns(files, root)?;
        let folders = patterns.iter().flat_map(|pattern| files.folders(&path::join(root, pattern)));
        Some(folders.filter(|folder| files.has(folder, "package.json")).collect())
    };
    path::ancestors(dir).find_map(members).unwrap_or_default()
}

fn patterns(files: &dyn Files, root: &str) -> Option<Vec<String>> {
    if let Some(text) = files.text(root, "pnpm-workspace.yaml") {
        let entries = text.lines().filter_map(|line| line.trim().strip_prefix("- "));
        return Some(
            entries.map(|entry| entry.trim_matches(['"', '\'', ' ']).to_owned()).collect(),
        );
    }
    let package = PackageJson::at(files, root)?;
    let workspaces = package.get("workspaces")?;
    let list = workspaces.get("packages").unwrap_or(workspaces).as_array()?;
    Some(list.iter().filter_map(Value::as_str).map(str::to_owned).collect())
}
