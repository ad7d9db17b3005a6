use std::collections::HashMap;

/// Values by name, in the order in which they were first named.
pub(crate) struct Named<T> {
    pub(crate) values: Vec<T>,
    positions: HashMap<String, usize>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { values: Vec::new(), positions: HashMap::new() }
    }
}

impl<T> Named<T> {
    pub(crate) fn get_or_insert(&mut self, name: &str, new: impl FnOnce() -> T) -> &mut T {
        let position = *self.positions.entry(name.to_owned()).or_insert(self.values.len());
        if position == self.values.len() {
            self.values.push(new());
        }
        &mut self.values[position]
    }
}
