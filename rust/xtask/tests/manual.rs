//! The manual's examples are the code that the tests run.

use std::fs::read_to_string;
use std::path::Path;

/// A page, and a file that it must show whole.
const EXAMPLES: [(&str, &str); 7] = [
    ("README.md", "tests/abilities/examples/dash.gd"),
    ("docs/abilities.md", "tests/abilities/examples/dash.gd"),
    ("docs/animation.md", "tests/contacts/examples/animation.gd"),
    ("docs/animation.md", "tests/contacts/examples/footsteps.gd"),
    ("docs/crates.md", "rust/levels/tests/levels/example.rs"),
    ("docs/crates.md", "rust/movement/tests/movement/example.rs"),
    ("docs/rollback.md", "tests/movement/prediction_example.gd"),
];

#[test]
fn each_example_is_code_that_a_test_runs() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (page, file) in EXAMPLES {
        let code = read_to_string(root.join(file))?;
        let is_shown = read_to_string(root.join(page))?.contains(&format!("\n{code}```"));
        assert!(is_shown, "{page} differs from {file}");
    }
    Ok(())
}
