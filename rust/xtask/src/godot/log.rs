//! Godot's exit code says nothing of script errors, so its log is read instead.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    Warning,
    Error,
    /// A script error, a panic or a leak, which no test may expect.
    Fault,
}

/// How bad the message is that this line starts, if it starts one.
pub fn severity(line: &str) -> Option<Severity> {
    let label = line.split_once(':').map_or("", |(label, _)| label);
    let severity = match label.trim_start_matches("USER ") {
        "SCRIPT ERROR" | "SHADER ERROR" => Severity::Fault,
        "ERROR" => Severity::Error,
        "WARNING" => Severity::Warning,
        _ => return line.contains("panicked at").then_some(Severity::Fault),
    };
    // Mesa's software renderer has no vertical sync to set.
    if line.contains("Could not set V-Sync mode") {
        return None;
    }
    let fatal = line.contains("[panic") || line.contains("leaked at exit");
    Some(if fatal { Severity::Fault } else { severity })
}
