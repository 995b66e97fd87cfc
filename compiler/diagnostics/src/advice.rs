//! Help for names that nothing declares.

use std::collections::BTreeMap;

/// What to suggest for an unknown name, from whoever knows where such a name would come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameAdvice {
    by_name: BTreeMap<String, String>,
    by_prefix: Vec<(&'static str, String)>,
}

impl NameAdvice {
    pub fn add_name(&mut self, name: &str, help: String) {
        self.by_name.insert(name.to_owned(), help);
    }

    /// In `help`, `{}` stands for the name.
    pub fn add_prefix(&mut self, prefix: &'static str, help: String) {
        self.by_prefix.push((prefix, help));
    }

    pub fn about(&self, name: &str) -> Option<String> {
        let by_prefix = || self.by_prefix.iter().find(|(prefix, _)| name.starts_with(prefix));
        self.by_name.get(name).cloned().or_else(|| by_prefix().map(|(_, help)| help.replace("{}", name)))
    }
}
