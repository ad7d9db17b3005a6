use super::{Edge, Graph, Node};

/// Shared by all pictures, so that the current step looks the same in each.
pub(super) const CURRENT_FILL: &str = "#ffe08a";

impl Graph {
    /// For a terminal.
    pub fn text(&self) -> String {
        let mut ways = vec![Vec::new(); self.nodes.len()];
        for Edge { from, to, label, .. } in &self.edges {
            let target = &self.nodes[*to].label;
            ways[*from].push(match label {
                Some(label) => format!("    {label} -> {target}"),
                None => format!("    -> {target}"),
            });
        }
        let mut lines = vec![self.title.clone()];
        for (node, ways) in self.nodes.iter().zip(ways) {
            let marks = [(node.is_optional, " (optional)"), (node.is_current, " (current)")];
            let marks: String = marks.iter().filter(|it| it.0).map(|it| it.1).collect();
            lines.push(format!(
                "{} {}{marks}",
                if node.is_current { '>' } else { ' ' },
                node.label
            ));
            lines.extend(node.details.iter().map(|detail| format!("    {detail}")));
            lines.extend(ways);
            lines.extend(node.is_end.then(|| "    -> end".to_owned()));
        }
        document(&lines)
    }

    /// A Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        let escape = |text: &str| escape_markup(text, |code| format!("#{code};"));
        let mut lines = vec!["graph TD".to_owned()];
        for (at, node) in self.nodes.iter().enumerate() {
            let text = node.joined(escape, "<br/>");
            let (open, close) = if node.is_end { ("([", "])") } else { ("[", "]") };
            lines.push(format!("  s{at}{open}\"{text}\"{close}"));
            lines.extend(node.is_optional.then(|| format!("  style s{at} stroke-dasharray:4 3")));
            if node.is_current {
                lines.push(format!("  class s{at} current"));
                lines.push(format!("  classDef current fill:{CURRENT_FILL},color:#000"));
            }
        }
        lines.extend(self.edges.iter().map(|Edge { from, to, label, .. }| match label {
            Some(label) => format!("  s{from} -->|\"{}\"| s{to}", escape(label)),
            None => format!("  s{from} --> s{to}"),
        }));
        document(&lines)
    }

    /// A Graphviz digraph.
    pub fn dot(&self) -> String {
        let escape =
            |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let mut lines = vec![format!("digraph \"{}\" {{", escape(&self.title))];
        lines.push("  node [shape=box, fontname=\"sans-serif\"];".to_owned());
        for (at, node) in self.nodes.iter().enumerate() {
            let styles =
                [(true, "rounded"), (node.is_optional, "dashed"), (node.is_current, "filled")];
            let styles: Vec<_> = styles.iter().filter(|it| it.0).map(|it| it.1).collect();
            let mut attributes = vec![
                format!("label=\"{}\"", node.joined(escape, "\\n")),
                format!("style=\"{}\"", styles.join(",")),
            ];
            attributes.extend(node.is_end.then(|| "peripheries=2".to_owned()));
            attributes.extend(
                node.is_current.then(|| format!("fillcolor=\"{CURRENT_FILL}\", class=current")),
            );
            lines.push(format!("  s{at} [{}];", attributes.join(", ")));
        }
        lines.extend(self.edges.iter().map(|Edge { from, to, label, .. }| match label {
            Some(label) => format!("  s{from} -> s{to} [label=\" {}\"];", escape(label)),
            None => format!("  s{from} -> s{to};"),
        }));
        lines.push("}".to_owned());
        document(&lines)
    }

    /// A `PlantUML` state diagram.
    pub fn plantuml(&self) -> String {
        let escape = |text: &str| escape_markup(text, |code| format!("<U+{code:04X}>"));
        let mut lines = vec!["@startuml".to_owned(), format!("title {}", escape(&self.title))];
        for (at, node) in self.nodes.iter().enumerate() {
            let fill = if node.is_current {
                format!(" <<current>> {CURRENT_FILL}")
            } else {
                String::new()
            };
            let border = if node.is_optional { " ##[dashed]" } else { "" };
            lines.push(format!("state \"{}\" as s{at}{fill}{border}", escape(&node.label)));
            lines.extend(node.details.iter().map(|detail| format!("s{at} : {}", escape(detail))));
            lines.extend(node.is_end.then(|| format!("s{at} --> [*]")));
        }
        lines.extend(self.nodes.first().map(|_| "[*] --> s0".to_owned()));
        lines.extend(self.edges.iter().map(|Edge { from, to, label, .. }| match label {
            Some(label) => format!("s{from} --> s{to} : {}", escape(label)),
            None => format!("s{from} --> s{to}"),
        }));
        lines.push("@enduml".to_owned());
        document(&lines)
    }
}

impl Node {
    fn joined(&self, escape: impl Fn(&str) -> String, separator: &str) -> String {
        self.lines().map(escape).collect::<Vec<_>>().join(separator)
    }
}

pub(super) fn document(lines: &[String]) -> String {
    lines.join("\n") + "\n"
}

/// Mermaid and `PlantUML` find markup in nearly every mark, so only a mark inside a word stays.
fn escape_markup(text: &str, entity: impl Fn(u32) -> String) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let is_inside_word = matches!(c, '-' | '_' | '.' | '/')
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        if c.is_ascii_punctuation() && !is_inside_word && !matches!(c, ',' | '?') {
            escaped.push_str(&entity(c.into()));
        } else {
            escaped.push(c);
        }
    }
    if escaped.is_empty() { entity(' '.into()) } else { escaped }
}
