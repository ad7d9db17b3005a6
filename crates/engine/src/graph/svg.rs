//! A picture that needs no layout program: the steps in one column, and every jump in a lane of its
//! own to the right.

use unicode_width::UnicodeWidthStr;

use super::notations::{CURRENT_FILL, document};
use super::{Edge, Graph, Node};

/// The room for one character of the 13px monospace font, and for one line.
const COLUMN: usize = 8;
const LINE: usize = 18;
const PADDING: usize = 12;
const GAP: usize = 40;
const LANE: usize = 16;

/// Where a node's box is.
#[derive(Clone, Copy)]
struct Slot {
    top: usize,
    height: usize,
}

impl Graph {
    /// A standalone SVG image, which can also stand inside an HTML page.
    pub fn svg(&self) -> String {
        let columns = self.nodes.iter().flat_map(Node::lines).map(str::width).max().unwrap_or(0);
        let box_width = columns * COLUMN + 2 * PADDING;
        let (middle, right) = (PADDING + box_width / 2, PADDING + box_width);

        // Each end of a jump takes a line of its box's right side.
        let mut ports = vec![0; self.nodes.len()];
        let mut has_straight_edge = vec![false; self.nodes.len()];
        let (straight, jumps): (Vec<_>, Vec<_>) = self.edges.iter().partition(|edge| {
            edge.to == edge.from + 1 && !std::mem::replace(&mut has_straight_edge[edge.from], true)
        });
        let mut take_port = |node: usize| {
            ports[node] += 1;
            ports[node] * LINE
        };
        let mut jumps: Vec<_> =
            jumps.iter().map(|it| (*it, take_port(it.from), take_port(it.to))).collect();

        let mut body = Vec::new();
        let mut slots = Vec::new();
        let mut top = PADDING;
        for (node, ports) in self.nodes.iter().zip(ports) {
            let slot = Slot { top, height: node.lines().count().max(ports) * LINE + PADDING };
            body.push(draw_node(node, slot, box_width));
            slots.push(slot);
            top += slot.height + GAP;
        }

        // Each label sits on its own line, and the lanes begin where the longest label ends.
        let mut labels_end = right;
        let mut label = |edge: &Edge, x: usize, y: usize| {
            let text = edge.label.as_ref()?;
            labels_end = labels_end.max(x + text.width() * COLUMN);
            Some(format!(r#"<text x="{x}" y="{y}">{}</text>"#, escape(text)))
        };
        for edge in straight {
            let y = slots[edge.to].top;
            body.push(draw_arrow(edge, &format!("M{middle} {}V{y}", y - GAP)));
            body.extend(label(edge, middle + COLUMN, y - GAP / 2 + 4));
        }
        for &(edge, leave, _) in &jumps {
            body.extend(label(edge, right + LANE, slots[edge.from].top + leave - 4));
        }
        jumps.sort_by_key(|(edge, ..)| edge.from.abs_diff(edge.to));
        let mut width = labels_end;
        for (edge, leave, enter) in jumps {
            let (start, end) = (slots[edge.from].top + leave, slots[edge.to].top + enter);
            width += LANE;
            body.push(draw_arrow(edge, &format!("M{right} {start}H{width}V{end}H{right}")));
        }

        let (width, height) = (width + PADDING, top.saturating_sub(GAP) + PADDING);
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="13">"#
            ),
            format!("<title>{}</title>", escape(&self.title)),
            r##"<marker id="arrow" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto"><path d="M0 0L8 4L0 8z" fill="#555"/></marker>"##.to_owned(),
            r##"<rect width="100%" height="100%" fill="#fff"/>"##.to_owned(),
        ];
        lines.extend(body);
        lines.push("</svg>".to_owned());
        document(&lines)
    }
}

fn draw_arrow(edge: &Edge, path: &str) -> String {
    let class = if edge.taken > 0 { r#" class="taken""# } else { "" };
    format!(r##"<path{class} d="{path}" fill="none" stroke="#555" marker-end="url(#arrow)"/>"##)
}

fn draw_node(node: &Node, Slot { top, height }: Slot, width: usize) -> String {
    let (class, fill) =
        if node.is_current { ("step current", CURRENT_FILL) } else { ("step", "#f3f4f6") };
    let dashes = if node.is_optional { r#" stroke-dasharray="4 3""# } else { "" };
    let stroke = if node.is_end { 3 } else { 1 };
    let mut parts = vec![format!(
        r##"<rect x="{PADDING}" y="{top}" width="{width}" height="{height}" rx="6" fill="{fill}" stroke="#555" stroke-width="{stroke}"{dashes}/>"##
    )];
    parts.extend(node.lines().enumerate().map(|(row, line)| {
        let (x, y) = (2 * PADDING, top + (row + 1) * LINE + 1);
        let weight = if row == 0 { r#" font-weight="bold""# } else { "" };
        format!(r#"<text x="{x}" y="{y}"{weight}>{}</text>"#, escape(line))
    }));
    let state = node.state.map(|state| format!(" {state}")).unwrap_or_default();
    format!(r#"<g class="{class}{state}">{}</g>"#, parts.concat())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
