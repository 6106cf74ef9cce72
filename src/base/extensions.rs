//! The kinds of file that can be written, by the extensions of their names.

/// Each kind's extension, without its dot.
pub(crate) struct Extensions<T: 'static>(pub(crate) &'static [(&'static str, T)]);

impl<T: Copy> Extensions<T> {
    pub(crate) fn find(&self, extension: &str) -> Option<T> {
        let found = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
        found.map(|&(_, kind)| kind)
    }

    /// Such as ".png, .svg or .txt".
    pub(crate) fn list(&self) -> String {
        let mut dotted: Vec<String> = self.0.iter().map(|(known, _)| format!(".{known}")).collect();
        let last = dotted.pop().unwrap_or_default();
        format!("{} or {last}", dotted.join(", "))
    }
}
