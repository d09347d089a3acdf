//! The one spelling by which a file is looked up.

/// Bytes in a name, well past what any of the games allows.
pub(super) const MAX_NAME_BYTES: usize = 1024;

/// In lower case, with single forward slashes, and with no `.` or `..`. `None` if it leads out of
/// where it starts.
pub(crate) fn normalize(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.trim().split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/").to_lowercase()).filter(|name| name.len() <= MAX_NAME_BYTES)
}

/// Those of `names` that lie directly in `folder`.
pub(super) fn children<'n>(names: impl Iterator<Item = &'n String>, folder: &str) -> Vec<String> {
    let is_child = |name: &&String| {
        name.rsplit_once('/')
            .is_some_and(|(parent, _)| parent == folder)
    };
    names.filter(is_child).cloned().collect()
}
